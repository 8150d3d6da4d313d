/** The device's clock is two days ahead while some runs are played, and is then set back. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../frontend/sync/client.js";
import { resumeRun } from "../../frontend/sync/resume.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { commands, FakeStorage, hold, newReplica, openStore, sessionOf } from "./support.js";

const [NOW, DAY] = [1_800_000_000_000, 86_400_000];

function setUp(t) {
  const clock = { time: NOW + 2 * DAY };
  t.mock.method(Date, "now", () => clock.time);
  const device = new FakeStorage();
  return { clock, device, store: openStore(device) };
}

const holdSaved = (store, run, touched) =>
  hold(store, commands("a"), 1, Object.assign(newReplica(run, { touched }), { owner: "player" }));
const order = (store) => store.list().map(({ summary }) => summary.run);
const resume = (store, fields, scope = {}) =>
  resumeRun(store, { session: sessionOf([], fields), scope }, Date.now());

/** A tab whose server opens any run as empty, and answers nothing else. */
function openTab(t, device, replica) {
  const asked = [];
  const request = (message) => {
    asked.push(message);
    return message.type === "open" ? Promise.resolve(sessionOf([])) : new Promise(() => {});
  };
  const client = new Client(new SafeStorage(device), { request }, replica, {});
  t.after(() => client.stop());
  return { client, asked };
}

test("a run chosen afterwards stays the current one, also when the two days have passed", (t) => {
  const { clock, device, store } = setUp(t);
  const stale = openTab(t, device, newReplica("stale", { touched: clock.time })).client;
  stale.play("place", [0, 4, 4]);
  clock.time = NOW;
  store.save(resume(store, { run: "chosen" }, { run: "chosen" }));
  clock.time += 5000;
  stale.heartbeat();
  openTab(t, device, store.load("chosen"));
  for (const age of [5000, 3 * DAY]) {
    clock.time = NOW + age;
    store.save(store.load("stale"));
    assert.equal(resume(store, { run: "chosen", age }).id, "chosen");
    assert.deepEqual(order(store), ["chosen", "stale"]);
  }
});

test("the runs keep their order, and yield to one played since on another device", (t) => {
  const { clock, store } = setUp(t);
  for (const [run, days] of Object.entries({ second: 1, old: -1, third: 2 }))
    holdSaved(store, run, NOW + days * DAY);
  clock.time = NOW;
  assert.equal(resume(store, { run: "elsewhere", age: 60_000 }).id, "elsewhere");
  assert.deepEqual(order(store), ["third", "second", "old"]);
});

test("a run with unsent moves is still resumed", (t) => {
  const { clock, store } = setUp(t);
  hold(store, commands("a"), 0, newReplica("unsent", { touched: clock.time }));
  clock.time = NOW;
  assert.equal(resume(store, { age: 60_000 }).id, "unsent");
});

test("moves from before are not sent as newer than a run chosen since", async (t) => {
  const { clock, device, store } = setUp(t);
  const { client, asked } = openTab(t, device, newReplica("run", { touched: clock.time }));
  client.play("place", [0, 4, 4]);
  clock.time = NOW;
  resume(store, { run: "chosen" }, { run: "chosen" });
  clock.time += 5000;
  client.reopen();
  await new Promise(setImmediate);
  assert.deepEqual(
    asked.map(({ type, age }) => [type, age > 5000]),
    [
      ["open", true],
      ["command", true],
    ],
  );
});

test("a new game is not tidied away in favour of runs from the future", (t) => {
  const { clock, device, store } = setUp(t);
  for (let index = 0; index < 12; index++) holdSaved(store, `ahead${index}`, clock.time - 12 + index);
  const { client } = openTab(t, device, store.load("ahead11"));
  clock.time = NOW;
  client.newGame();
  assert.deepEqual(order(store).slice(0, 2), [client.replica.id, "ahead11"]);
  assert.equal(store.load("ahead0"), null);
});
