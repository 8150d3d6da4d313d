import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, FakeStorage, hold, newReplica, openOffline, openStore } from "./support.js";

const place = (client, number) => client.play("place", [number % 3, 0, number]);

test("offline, a run is practice from the move that a restart has already made", (t) => {
  const { client } = openOffline(t, new FakeStorage());
  const original = client.replica;
  place(client, 0);
  for (const [rehearsed, isPractice] of [
    [1, false],
    [2, true],
  ]) {
    client.startDealAgain();
    for (let number = 0; number < rehearsed; number++) place(client, number);
    client.show(original);
    assert.equal(client.isPractice, isPractice);
  }
  assert.equal(original.run.practice, false);
  assert.equal(place(client, 1).run.practice, true);
  assert.deepEqual(
    original.pending.map(({ seen }) => seen),
    [undefined, true],
  );
  assert.equal(client.record.best_fresh, 1);
});

test("a confirmed move keeps its time, and that it was rehearsed, for a server that loses it", () => {
  const store = openStore();
  const log = commands("a b").map((command, index) => ({ ...command, at: 5 + index }));
  log[1].seen = true;
  hold(store, log);
  assert.deepEqual(store.archive.read("run"), log);
});

test("only a copy that takes back moves of a No hints run is rewound", () => {
  const store = openStore();
  const source = newReplica();
  source.summary.mode = "pure";
  const shared = commands("a");
  assert.equal(store.addFork(source, "retry", shared, []).run.rewound, true);
  assert.equal(store.addFork(source, "rescue", shared, commands("b", shared)).run.rewound, false);
  assert.equal(store.addFork(newReplica(), "standard", shared, []).run.rewound, false);
});

test("a daily's moves that lost a conflict go on as a try, with their times", () => {
  const [store, daily] = [openStore(), newReplica()];
  Object.assign(daily.summary, { kind: "daily", allows: { ...daily.summary.allows, free_help: false } });
  const own = commands("a").map((command) => ({ ...command, at: 5 }));
  const { run, summary, pending, touched } = store.addFork(daily, "rescue", [], own);
  assert.deepEqual([run.practice, summary.fork.rescued, pending[0].made, touched], [false, true, 5, 0]);
  assert.equal(store.addFork(newReplica(), "copy", own, []).run.practice, true);
});
