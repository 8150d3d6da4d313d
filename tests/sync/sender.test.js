import assert from "node:assert/strict";
import { test } from "node:test";
import { RecordBook } from "../../frontend/sync/records.js";
import { RunStore } from "../../frontend/sync/run-store.js";
import { Sender } from "../../frontend/sync/sending/sender.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { commands, FakeStorage, hints, hold, ids, sessionOf } from "./support.js";

/** A sender that has asked to open its run. The test answers for the server, and runs the timers. */
function start(t, log, confirmed = 0) {
  const timers = new Set();
  t.mock.method(globalThis, "setTimeout", (callback) => timers.add(callback) && callback);
  t.mock.method(globalThis, "clearTimeout", (callback) => timers.delete(callback));
  const storage = new SafeStorage(new FakeStorage());
  const store = new RunStore(storage);
  const [asked, refusals] = [[], []];
  const sender = new Sender(hold(store, log, confirmed), {
    request: (message) => new Promise((resolve) => asked.push({ ...message, resolve })),
    store,
    records: new RecordBook(storage),
    onChange() {},
    onOpened() {},
    onRefused: ({ code }) => refusals.push(code),
  });
  sender.open();
  /** Answers the oldest message; by default, by accepting it. */
  async function answer(reply = { type: "accepted", seq: asked[0].seq }) {
    asked.shift().resolve(reply);
    await new Promise(setImmediate);
  }
  function runTimers() {
    for (const callback of [...timers]) callback();
  }
  return { sender, asked, refusals, answer, runTimers, unsent: () => ids(store.outbox.list("run")) };
}

test("only what the server lacks is sent, and it stays in the outbox until accepted", async (t) => {
  const { sender, asked, answer, unsent } = start(t, commands("a b c"));
  await answer(sessionOf(commands("a")));
  sender.send();
  assert.deepEqual([ids(asked), unsent()], ["b c", "b c"]);
  await answer();
  assert.deepEqual([ids(sender.replica.pending), sender.isSettled], ["c", false]);
  await answer();
  assert.deepEqual([unsent(), sender.isSettled], ["", true]);
});

test("a long outbox goes out in order, at most 400 at once", async (t) => {
  const log = hints(450);
  const { asked, answer, unsent } = start(t, log);
  await answer(sessionOf([]));
  assert.equal(asked.length, 400);
  for (const { id } of log) {
    assert.equal(asked[0].id, id);
    await answer();
  }
  assert.deepEqual([asked, unsent()], [[], ""]);
});

for (const [code, told] of [
  ["unavailable", []],
  ["not_allowed", ["not_allowed"]],
]) {
  test(`a command refused as ${code} is kept and sent again`, async (t) => {
    const { sender, asked, refusals, answer, runTimers, unsent } = start(t, commands("a"));
    await answer(sessionOf([]));
    await answer({ type: "refused", code });
    assert.deepEqual([sender.isFailing, unsent(), refusals], [true, "a", told]);
    runTimers();
    await answer(sessionOf([]));
    assert.equal(ids(asked), "a");
    await answer();
    assert.deepEqual([sender.isFailing, unsent()], [false, ""]);
  });
}

test("a reply to an earlier attempt confirms nothing", async (t) => {
  const { sender, answer, unsent } = start(t, commands("a"));
  await answer(sessionOf([]));
  sender.open();
  await answer();
  assert.equal(unsent(), "a");
});

test("a push of a rival command confirms nothing, and opens the run again", async (t) => {
  const { sender, asked, answer, unsent } = start(t, commands("a"));
  await answer(sessionOf([]));
  sender.receive(commands("x")[0]);
  assert.deepEqual([unsent(), asked.at(-1).type], ["a", "open"]);
});

test("a heartbeat opens the run again only if the server is elsewhere", async (t) => {
  const { sender, asked, answer } = start(t, commands("a"), 1);
  await answer(sessionOf(commands("a")));
  for (const [seq, last, next] of [
    [1, "a", undefined],
    [2, "x", "open"],
  ]) {
    sender.heartbeat();
    await answer({ type: "heartbeat", seq, last });
    assert.equal(asked[0]?.type, next);
  }
});

test("a run is unsaved from the moment that a server is seen to have lost part of it", async (t) => {
  const log = commands("a b");
  const { sender, asked, answer } = start(t, log, 2);
  await answer(sessionOf(log.slice(0, 1)));
  assert.equal(sender.isSettled, false);
  while (asked[0].type === "open")
    await answer(sessionOf(log.slice(0, 1), { commands: log.slice(asked[0].since, 1) }));
  assert.equal(ids(asked), "b");
});
