import assert from "node:assert/strict";
import { test } from "node:test";
import { Replica } from "../../frontend/sync/replica.js";
import { resumeRun } from "../../frontend/sync/resume.js";
import { commands, hold, newReplica, openStore, RULES, sessionOf } from "./support.js";

/** Its first piece leaves room for no other. */
const CRAMPED = { ...RULES, size: 3, pieces: [{ id: "square", shape: ["##", "##"], weights: [1] }] };
const PLAY = { edition: "dots", kind: "" };
const HOUR = 3_600_000;

function storeWithEnding(id, { isSent, age = 0 }) {
  const store = openStore();
  const replica = new Replica(newReplica(id).summary, CRAMPED);
  Object.assign(replica, { touched: Date.now() - age, owner: "player" });
  assert.ok(hold(store, commands("a"), isSent ? 1 : 0, replica).run.over);
  return store;
}

const open = (store, scope, shown, fields = { age: undefined }) =>
  resumeRun(store, { session: sessionOf([], fields), scope }, Date.now(), shown);

for (const isSent of [true, false]) {
  test(`Play passes over an ending that is ${isSent ? "sent" : "unsent"}, and a reload does not`, () => {
    const store = storeWithEnding("ended", { isSent });
    assert.equal(open(store, PLAY).id, "run");
    assert.equal(open(store, PLAY, "ended").id, "ended");
    assert.equal(open(store, { ...PLAY, seed: 7 }).id, "ended");
  });
}

test("the front page keeps an unsent ending for an hour", () => {
  assert.equal(open(storeWithEnding("ended", { isSent: false }), {}).id, "ended");
  assert.equal(open(storeWithEnding("ended", { isSent: false, age: 2 * HOUR }), {}).id, "run");
});

test("Play starts a new game where unsent moves have ended the server's", () => {
  const store = storeWithEnding("run", { isSent: false });
  const { run: live } = new Replica(newReplica().summary, CRAMPED);
  const opened = open(store, PLAY, undefined, { rules: CRAMPED, live, age: 0 });
  assert.deepEqual(
    [opened.id === "run", opened.run.started, store.outbox.list("run").length],
    [false, false, 1],
  );
});

test("a reload keeps the tab's own run over a later one, unless the address names another", () => {
  const store = openStore();
  hold(store, commands("a"), 1, newReplica("own", { touched: 1 }));
  hold(store, commands("b"), 1, newReplica("later", { touched: Date.now() }));
  assert.equal(open(store, {}).id, "later");
  assert.equal(open(store, {}, "own").id, "own");
  assert.equal(open(store, { run: "run" }, "own").id, "run");
  assert.equal(open(store, {}, "erased").id, "later");
});
