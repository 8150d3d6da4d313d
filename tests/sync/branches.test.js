import assert from "node:assert/strict";
import { test } from "node:test";
import { sortAgainst } from "../../frontend/sync/branches.js";
import { continuationOf } from "../../frontend/sync/chains.js";
import { commands, ids } from "./support.js";

test("a continuation follows prev in any order, and the first listed wins a choice", () => {
  const [a, b, c] = commands("a b c");
  const rival = commands("x y z", [a]);
  assert.equal(ids(continuationOf(0, "", [c, b, ...rival, a])), "a b c");
  assert.equal(ids(continuationOf(1, "a", [...rival, b, c])), "x y z");
  assert.equal(ids(continuationOf(1, "other", [b, c])), "");
});

test("held commands are logged, continue the log, lost to it, or join nothing", () => {
  const log = commands("a b c");
  const early = commands("p q", log.slice(0, 1));
  const late = commands("r", log.slice(0, 2));
  const orphan = commands("gone z", log)[1];
  const held = [...log, ...commands("d e", log), ...early, ...early, ...late, orphan];
  const { losing, orphans } = sortAgainst(log, held);
  assert.deepEqual([losing.map(ids), ids(orphans)], [["p q", "r"], "z"]);
});
