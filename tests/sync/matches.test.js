import assert from "node:assert/strict";
import { test } from "node:test";
import { noteHelp } from "../../frontend/sync/help.js";
import { newMatch, rematchOf } from "../../frontend/sync/matches.js";
import { reconcile } from "../../frontend/sync/sending/reconcile.js";
import { commands, FakeStorage, hold, openOffline, openStore, RULES, sessionOf } from "./support.js";

const MOVES = [0, 1, 2].map((slot) => [slot, 5, slot]);
const start = (hands = 1, moves = MOVES) =>
  newMatch({ revision: "r1", rules: RULES }, { seed: 7, hands, rival: { kind: "friend", moves } });

/** Reconciles a browser that played `own` in a match with a server that has `log`. */
function meet(own, log, hands) {
  const store = openStore();
  const replica = hold(store, own, 0, start(hands));
  const served = start(hands);
  for (const command of log) served.extend(command);
  return { store, replica, ...reconcile(store, replica, sessionOf(log, { live: served.run }), log) };
}

test("a match is played with no server, survives a reload with its rival, and is rematched as practice", async (t) => {
  const device = new FakeStorage();
  const first = openOffline(t, device, start());
  first.client.play("place", [0, 0, 0]);
  first.client.reopen();
  await new Promise(setImmediate);
  assert.deepEqual(first.asked[0].match, { hands: 1, rival: { kind: "friend", moves: MOVES } });
  const { client } = openOffline(t, device, openStore(device).load(first.client.replica.id));
  assert.deepEqual(client.replica.summary, first.client.replica.summary);
  assert.deepEqual([client.play("undo"), client.play("restart")], [null, null]);
  for (const slot of [1, 2]) client.play("place", [slot, 0, slot]);
  assert.equal(client.replica.run.over, true);
  const again = rematchOf(client.replica);
  assert.deepEqual([again.summary.match, again.run.practice], [client.replica.summary.match, true]);
});

test("a rival whom the server would refuse starts no match", () => {
  assert.throws(() => start(1, [MOVES[0], MOVES[0]]), /illegal/);
});

test("help is logged once, and only while it costs something", () => {
  const store = openStore();
  const replica = hold(store, commands("a"), 1, start());
  assert.deepEqual([noteHelp(store, replica), noteHelp(store, replica)], [true, false]);
  assert.equal(store.load(replica.id).run.hints, 1);
  assert.equal(noteHelp(store, hold(store, commands("a b c"), 3, start())), false);
  assert.equal(noteHelp(store, hold(store, commands("a"))), false);
});

test("an ending that lost to another tab's moves is a practice match", () => {
  const { forks } = meet(commands("a b c"), commands("a x"), 1);
  const { summary, run } = forks[0].fork;
  assert.deepEqual(
    [summary.kind, summary.practice, summary.fork.rescued, run.over],
    ["match", true, undefined, true],
  );
});

test("help is not lost to moves that reached the server before it", () => {
  const { replica, store } = meet(commands("a ?h"), commands("a b c"), 2);
  assert.deepEqual([replica.run.hints, store.outbox.list(replica.id).map(({ seq }) => seq)], [1, [4]]);
});
