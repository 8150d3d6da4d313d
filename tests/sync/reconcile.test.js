import assert from "node:assert/strict";
import { test } from "node:test";
import { reconcileQuickly } from "../../frontend/sync/sending/catch-up.js";
import { fetchLog, reconcile } from "../../frontend/sync/sending/reconcile.js";
import { commands, hold, ids, openStore, sessionOf } from "./support.js";

/** Reconciles a browser that holds `own`, the first `confirmed` of them accepted, with the server's `log`. */
function meet(own, confirmed, log, prepare = () => {}) {
  const store = openStore();
  const replica = hold(store, own, confirmed);
  prepare(store);
  return { store, replica, ...reconcile(store, replica, sessionOf(log), log) };
}

test("a server that is on this tab's chain confirms that much, with no log fetched", () => {
  const store = openStore();
  const replica = hold(store, commands("a b c"), 0);
  assert.equal(reconcileQuickly(store, replica, sessionOf(commands("a x"))), false);
  assert.equal(ids(store.outbox.list("run")), "a b c");
  assert.equal(reconcileQuickly(store, replica, sessionOf(commands("a b"))), true);
  assert.deepEqual([store.archive.read("run"), store.outbox.list("run")].map(ids), ["a b", "c"]);
});

test("a closed tab's other branch, or a gap in the held log, needs the server's log", () => {
  const damages = [
    (store) => store.outbox.add("run", commands("a x")[1]),
    (store) => store.archive.remove("run"),
  ];
  for (const damage of damages) {
    const store = openStore();
    const replica = hold(store, commands("a b"), 1);
    damage(store);
    assert.equal(reconcileQuickly(store, replica, sessionOf(commands("a"))), false);
  }
});

test("placements that lost go into a stored fork, which is no practice and does not become the current run", () => {
  const own = commands("a b c").map((command) => ({ ...command, at: 99 }));
  const { store, replica, forks, hasLost } = meet(own, 1, commands("a x"));
  assert.deepEqual([forks.length, forks[0].placements, hasLost], [1, 2, false]);
  const fork = store.load(forks[0].fork.id);
  assert.deepEqual([ids(fork.pending), fork.touched], ["a b c", 0]);
  assert.deepEqual([fork.summary.fork, fork.run.practice], [{ run: "run", seq: 1, rescued: true }, false]);
  assert.deepEqual(
    [replica.next.prev, ids(store.archive.read("run")), store.outbox.list("run")],
    ["x", "a x", []],
  );
});

test("the same losing moves give the same fork, and other moves another", () => {
  const [one, same, other] = ["a b", "a b", "a c"].map(
    (own) => meet(commands(own), 1, commands("a x")).forks[0].fork.id,
  );
  assert.equal(one, same);
  assert.notEqual(one, other);
});

test("a losing branch with no placement is dropped", () => {
  const { store, forks, hasLost } = meet(commands("a ?b"), 1, commands("a x"));
  assert.deepEqual([forks, hasLost, store.outbox.list("run")], [[], false, []]);
});

for (const [name, own, fields, expected] of [
  ["a lost hint goes to a practice run", "a ?h", {}, ["open", "hint"]],
  ["a lost undo goes to a practice run", "a ?undo", {}, ["open", "hint"]],
  ["a hint with placements is left to their copy", "a ?h b", {}, []],
  ["a hint that continues the log is not lost", "a x ?h", {}, []],
  ["an ended match takes a lost hint itself", "a ?h b", { match: {} }, ["hint"]],
]) {
  test(`${name}, dated when it was had`, async (t) => {
    t.mock.timers.enable({ apis: ["Date"], now: 9000 });
    const [store, log, sent] = [openStore(), commands("a x"), []];
    const held = commands(own).map((each) => ({
      ...each,
      at: 2000,
      ...(each.id === "?undo" && { op: "undo" }),
    }));
    hold(store, held, 1);
    const request = async (message) => {
      const session = sessionOf(log, { commands: log.slice(message.since), ...fields });
      if ("since" in message) return { ...session, live: { ...session.live, over: Boolean(fields.match) } };
      sent.push(message);
      if (message.run === "run") log.push(message);
      return { type: "accepted" };
    };
    await fetchLog(request, store, "run");
    assert.deepEqual(
      sent.map(({ op, type }) => op ?? type),
      expected,
    );
    for (const { type, run, made, practice, seed } of sent) {
      assert.equal(run === "run", Boolean(fields.match));
      assert.deepEqual(type === "open" ? [practice, seed] : made, type === "open" ? [true, 7] : 7000);
    }
  });
}

test("what a restored server has lost is pending again, also for the next tab", () => {
  const { store, replica, forks, hasLost } = meet(commands("a b c d"), 3, commands("a"));
  assert.deepEqual([ids(replica.pending), forks, hasLost], ["b c d", [], false]);
  assert.equal(ids(store.load("run").pending), "b c d");
});

test("the player is told of every kind of move that cannot be kept", () => {
  const [a, b, c] = commands("a b c");
  const damages = [
    [[a], (store) => store.outbox.add("run", c)],
    [[a], (store) => store.outbox.add("run", { ...b, col: a.col })],
    [[a, b], (store) => store.archive.remove("run")],
  ];
  for (const [own, damage] of damages) {
    const { store, hasLost } = meet(own, own.length, [a], damage);
    assert.deepEqual([hasLost, store.outbox.list("run")], [true, []]);
  }
});

for (const [name, ops] of [
  ["a hint", ["hint"]],
  ["an undo that was redone", ["undo", "hint", "redo"]],
]) {
  test(`placements go on in the run after ${name} from elsewhere`, () => {
    const log = commands(["a", ...ops.map((op) => `?${op}`)]).map((command, index) => ({
      ...command,
      op: ops[index - 1] ?? "place",
    }));
    const { store, replica, forks, hasLost } = meet(commands("a b c"), 1, log);
    assert.deepEqual([forks, hasLost, replica.run.position.placements], [[], false, 3]);
    assert.deepEqual(replica.pending, commands("b c", commands(["a", ...log.slice(1).map(({ id }) => id)])));
    assert.deepEqual(store.outbox.list("run"), replica.pending);
  });
}

test("placements conflict with an undo that stands", () => {
  const [a, undo] = commands("a ?x");
  assert.equal(meet(commands("a b"), 1, [a, { ...undo, op: "undo" }]).forks.length, 1);
});

test("a tab whose placements another tab has moved past a hint neither repeats nor forks them", () => {
  const { store, replica, forks } = meet(commands("a b c d"), 1, commands("a ?x b ?y c"));
  assert.deepEqual([forks, ids(replica.pending), ids(store.outbox.list("run"))], [[], "d", "d"]);
  assert.equal(replica.run.position.placements, 4);
});

test("tabs make the same fork whether or not they had moved its placements past a hint", () => {
  const [one, other] = ["a b", "a ?x b"].map((own) => meet(commands(own), 1, commands("a ?x y")).forks);
  assert.deepEqual([one.length, one[0].fork.id], [1, other[0].fork.id]);
});
