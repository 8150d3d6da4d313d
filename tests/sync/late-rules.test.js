import assert from "node:assert/strict";
import { test } from "node:test";
import { thingRules } from "../../frontend/engine/rules/thing-rules.js";
import { moduleLoader } from "../../frontend/sync/module-loader.js";
import { commands, FakeStorage, newReplica, openOffline, openStore } from "./support.js";

test("a stage's unsent moves count as unsaved while its rules are on their way", async (t) => {
  const [device, stage] = [new FakeStorage(), newReplica("stage")];
  stage.summary.setup = { board: [], things: [], goal: { kind: "gems", gems: 1 } };
  openStore(device).save(stage);
  openStore(device).outbox.add("stage", { ...commands("a")[0], op: "hint" });
  const [loading, { land }] = [{}, thingRules];
  thingRules.land = undefined; // As in the game page's first bundle.
  t.mock.method(moduleLoader, "load", (_source, fail) =>
    new Promise((arrive) => Object.assign(loading, { arrive, fail })).then(() => (thingRules.land = land)),
  );

  const { client } = openOffline(t, device, Object.assign(newReplica(), { owner: "player" }));
  assert.equal(client.saveState, "saving");
  const tried = client.untilTried();
  loading.fail();
  await tried;
  assert.equal(client.saveState, "local");
  loading.arrive();
  await client.senders.until(() => Boolean(client.senders.of("stage")));
  assert.equal(client.saveState, "saving");
});
