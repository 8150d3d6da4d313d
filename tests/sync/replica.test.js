import assert from "node:assert/strict";
import { test } from "node:test";
import { logEndOf } from "../../frontend/sync/replica.js";
import { commands, ids, newReplica, sessionOf } from "./support.js";

test("only the next legal command extends a replica", () => {
  const replica = newReplica();
  const [a, b] = commands("a b");
  replica.extend(a);
  for (const wrong of [{ seq: 3 }, { prev: "x" }, { col: a.col }])
    assert.equal(replica.extend({ ...b, ...wrong }), null);
  assert.equal(ids(replica.pending), "a");
  assert.ok(replica.extend(b));
});

test("confirming takes exactly the commands up to seq, and leaves the page as it is", () => {
  const replica = newReplica();
  for (const command of commands("a b c")) replica.extend(command);
  assert.equal(ids(replica.confirm(2)), "a b");
  assert.deepEqual(replica.confirmed, logEndOf(sessionOf(commands("a b"))));
  assert.deepEqual([ids(replica.pending), replica.run.position.placements], ["c", 3]);
  assert.deepEqual(
    [replica.includes(2, "b"), replica.includes(3, "c"), replica.includes(3, "x")],
    [true, true, false],
  );
});

test("rebasing takes the server's state, and keeps what the rules still allow", () => {
  const replica = newReplica();
  const [a, b, c] = commands("a b c");
  assert.equal(replica.rebase(logEndOf(sessionOf([a])), [b, { ...c, col: 0 }]), false);
  assert.equal(ids(replica.pending), "b");
  const practice = { ...replica.confirmed, run: { ...replica.confirmed.run, practice: true } };
  assert.equal(replica.rebase(practice, replica.pending), true);
  assert.deepEqual([replica.run.practice, ids(replica.pending)], [true, "b"]);
});
