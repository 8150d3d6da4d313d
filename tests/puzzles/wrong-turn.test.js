/** Where most members of a group went wrong in a set puzzle. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { commonWrongTurn } from "../../frontend/features/assignments/wrong-turn.js";
import { EDITIONS } from "../support/editions.js";

const { classic } = EDITIONS;
const board = ["aaaaaaa...", ...Array(9).fill("..........")];
const setup = { board, pieces: ["dot", "dot", "dot"], goal: { kind: "lines", lines: 1 } };

/** Takes each member's dead ends, as moves such as "007 155": slot, row and column. */
function turnOf(members, puzzle = setup) {
  const deadEnds = members.map((lines) =>
    lines.map((line) => line.split(" ").map((move) => [...move].map(Number))),
  );
  const solve = async (position) => answerFor(classic, puzzle, position);
  return commonWrongTurn(classic, puzzle, deadEnds, solve);
}

test("it is the position that most members spoiled, with their commonest move", async () => {
  const turn = await turnOf([["055"], ["007 144 233"], ["007 155"], ["007 155 266"]]);
  assert.deepEqual([turn.members, turn.before, turn.move], [3, [[0, 0, 7]], [1, 5, 5]]);
});

test("a member counts once, and a position is the same in any order of moves", async () => {
  const turn = await turnOf([["055", "056", "057"], ["007 108 255"], ["108 007 244"]]);
  assert.deepEqual([turn.members, turn.before.length], [2, 2]);
});

test("nobody went wrong who stopped on the way, or whose puzzle has no solution", async () => {
  assert.equal(await turnOf([["007 108"]]), null);
  assert.equal(await turnOf([["055"]], { ...setup, goal: { kind: "lines", lines: 2 } }), null);
});
