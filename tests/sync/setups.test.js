import assert from "node:assert/strict";
import { test } from "node:test";
import { resumeRun, runOnSetup } from "../../frontend/sync/resume.js";
import {
  commands,
  FakeStorage,
  hold,
  newReplica,
  openOffline,
  openStore,
  RULES,
  sessionOf,
} from "./support.js";

const EDITION = { revision: "r1", rules: RULES };
const SOLUTION = [0, 0, 9];

const setupOf = (dots = 2, mark = "#") => ({
  board: [`${mark.repeat(9)}.`, ...Array(9).fill("..........")],
  pieces: Array(dots).fill("dot"),
  goal: { kind: "lines", lines: 1 },
});

test("a setup is started and solved offline, comes back after a reload, and is sent by the next tab", (t) => {
  const device = new FakeStorage();
  const { client } = openOffline(t, device);
  const record = client.record;
  client.startSetup(setupOf(), EDITION, { level: 5, first_tries: 2 });
  const { run } = client.play("place", SOLUTION);
  assert.equal(run.outcome, "solved");
  assert.deepEqual(client.record.stars, record.stars);
  assert.deepEqual(runOnSetup(openStore(device), EDITION, setupOf(2, "c")).run, run);
  assert.equal(runOnSetup(openStore(device), EDITION, setupOf(3)).next.seq, 1);

  const next = openOffline(t, device);
  next.client.reopen();
  const { setup, level } = next.asked.find((message) => message.run === client.replica.id);
  assert.deepEqual({ setup, level }, { setup: setupOf(), level: 5 });
});

test("the mark for a solve outlives a restart, and is lower after a hint", (t) => {
  const { client } = openOffline(t, new FakeStorage());
  client.startSetup(setupOf());
  for (const op of ["place", "restart", "place"]) client.play(op, SOLUTION);
  assert.deepEqual(client.store.notesOf(client.replica.id), { solved: 2 });
  client.startSetup(setupOf(3));
  for (const op of ["hint", "place"]) client.play(op, SOLUTION);
  assert.deepEqual(client.store.notesOf(client.replica.id), { solved: 1 });
});

test("coming back to an unsent setup shows the replica that is being sent", (t) => {
  const { client } = openOffline(t, new FakeStorage());
  client.startSetup(setupOf());
  client.play("place", [0, 5, 5]);
  const { replica } = client;
  client.newGame();
  assert.equal(client.replica.run.setup, null);
  client.startSetup(setupOf());
  assert.equal(client.replica, replica);
});

test("only an address that names a setup or its run opens it", (t) => {
  const device = new FakeStorage();
  const { client } = openOffline(t, device);
  client.startSetup(setupOf());
  client.play("hint");
  const { id } = client.replica;
  const session = sessionOf([], { age: 1000 });
  const opened = (scope) => resumeRun(openStore(device), { session, scope }, Date.now()).id;
  assert.deepEqual([{ setup: setupOf() }, { run: id }].map(opened), [id, id]);
  for (const scope of [{}, { kind: "" }, { edition: "dots", seed: 0 }, { setup: setupOf(3) }])
    assert.equal(opened(scope), "run");
});

test("many setups push no game out of the browser, and only the latest are held", () => {
  const store = openStore();
  for (const name of ["older", "newer"]) hold(store, commands("a"), 1, newReplica(name));
  for (let dots = 1; dots <= 20; dots++)
    hold(
      store,
      commands("?a"),
      1,
      Object.assign(runOnSetup(store, EDITION, setupOf(dots)), { touched: dots }),
    );
  store.tidy();
  assert.equal(store.list().length, 2);
  const held = store.all().flatMap(({ summary }) => summary.setup?.pieces.length ?? []);
  assert.deepEqual(held, [20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9]);
});
