import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, FakeStorage, hold, ids, newReplica, openStore, play } from "./support.js";

const heldRuns = (store) => store.list().map(({ summary }) => summary.run);

/** Holds runs that are newer than any other, and that the server has whole. */
function holdNewerRuns(store, count) {
  for (let index = 1; index <= count; index++)
    hold(store, commands("a"), 1, newReplica(`new${index}`, { touched: index }));
}

test("another tab opens a run with its confirmed and unsent moves", () => {
  const device = new FakeStorage();
  const replica = hold(openStore(device), commands("a b c"), 1);
  const loaded = openStore(device).load("run");
  assert.deepEqual([loaded.summary, loaded.run, ids(loaded.pending)], [replica.summary, replica.run, "b c"]);
  const [, stored] = JSON.parse(device["blockfit:1:/held:run"]);
  assert.deepEqual(Object.keys(stored), ["summary", "confirmed", "ms", "touched", "owner"]);
});

test("a move stores again whatever it builds on that another tab has removed", () => {
  const device = new FakeStorage();
  const [store, log] = [openStore(device), commands("a b c")];
  const replica = play(store, newReplica(), log.slice(0, 2));
  for (const name of Object.keys(device)) device.removeItem(name);
  play(store, replica, log.slice(2));
  assert.equal(ids(openStore(device).load("run").pending), "a b c");
});

test("a crash at any write while settling loses no move", () => {
  const device = new FakeStorage();
  const store = openStore(device);
  const replica = play(store, newReplica(), commands("a b c"));
  const crashes = [];
  device.limit(() => crashes.push(Object.assign(new FakeStorage(), device)));
  store.settle(replica, replica.confirm(2));
  assert.ok(crashes.length > 0);
  for (const left of [...crashes, device]) assert.deepEqual(openStore(left).load("run").run, replica.run);
  assert.equal(ids(store.outbox.list("run")), "c");
});

test("a run is durable only if its moves, summary and rules are all stored", () => {
  for (const refused of ["move:", "held:", "rules:", "log:"]) {
    const device = new FakeStorage();
    device.limit((name) => !name.startsWith(`blockfit:1:/${refused}`));
    const store = openStore(device);
    assert.equal(store.isDurable(hold(store, commands("a b"), 1)), refused === "log:", refused);
  }
});

test("tidy keeps the 12 latest runs and each edition's latest, and drops the rest with their logs", () => {
  const store = openStore();
  hold(store, commands("a"), 1, newReplica("other", { edition: "other" }));
  holdNewerRuns(store, 13);
  store.tidy();
  assert.deepEqual(heldRuns(store), [
    ...Array.from({ length: 12 }, (_, index) => `new${13 - index}`),
    "other",
  ]);
  assert.deepEqual([ids(store.archive.read("new1")), ids(store.archive.read("new2"))], ["", "a"]);
});

for (const keep of [12, 1]) {
  test(`tidying down to ${keep} never drops a run with unsent moves`, () => {
    const store = openStore();
    const replica = hold(store, commands("a b c"), 1);
    holdNewerRuns(store, 13);
    store.tidy(keep);
    assert.equal(heldRuns(store).length, keep + 1);
    assert.deepEqual(store.load("run").run, replica.run);
  });

  test(`tidying down to ${keep} never drops a log that goes further than the server's`, () => {
    const store = openStore();
    hold(store, commands("a"));
    store.archive.write("run", commands("a b"));
    holdNewerRuns(store, 13);
    store.tidy(keep);
    assert.equal(ids(store.load("run").pending), "b");
  });
}

test("full storage gives up saved runs to make room for a move", () => {
  const device = new FakeStorage();
  const store = openStore(device);
  holdNewerRuns(store, 3);
  const replica = play(store, newReplica("run", { touched: 9 }), commands("a"));
  const capacity = Object.keys(device).length;
  device.limit(() => Object.keys(device).length < capacity);
  play(store, replica, commands("b", commands("a")));
  assert.deepEqual([heldRuns(store), ids(openStore(device).load("run").pending)], [["run"], "a b"]);
});
