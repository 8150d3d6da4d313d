import assert from "node:assert/strict";
import { test } from "node:test";
import { resumeRun } from "../../frontend/sync/resume.js";
import { commands, hold, ids, newReplica, openStore, sessionOf } from "./support.js";

const NOW = 1000;
const resume = (store, session, scope = {}) => resumeRun(store, { session, scope }, NOW);

test("a page opens on the run touched last, within the scope of its address", () => {
  const store = openStore();
  hold(store, commands("a"), 0, newReplica("local", { touched: NOW - 50 }));
  assert.equal(resume(store, sessionOf([], { age: 60 })).id, "local");
  assert.equal(resume(store, sessionOf([], { age: 40 })).id, "run");
  assert.equal(resume(store, sessionOf([], { age: 60 }), { seed: 8 }).id, "run");
});

for (const [server, log, pending] of [
  ["has some of them", "a b", "c"],
  ["has another history", "a x y z", "b c"],
  ["has lost confirmed moves", "", "b c"],
]) {
  test(`unsent moves stay on show when the server ${server}`, () => {
    const store = openStore();
    const { run } = hold(store, commands("a b c"), 1);
    const replica = resume(store, sessionOf(commands(log)));
    assert.deepEqual(
      [replica.run, ids(replica.pending), ids(store.outbox.list("run"))],
      [run, pending, pending],
    );
  });
}

test("with nothing unsent, the page follows a server that is ahead but not one that is behind", () => {
  const store = openStore();
  hold(store, commands("a b"));
  assert.equal(resume(store, sessionOf(commands("a"))).next.prev, "b");
  assert.equal(resume(store, sessionOf(commands("a b c"))).next.prev, "c");
});

test("unsent moves are found even if the run's own key is gone", () => {
  const store = openStore();
  store.outbox.add("run", commands("a b")[1]);
  assert.equal(ids(resume(store, sessionOf(commands("a"))).pending), "b");
});
