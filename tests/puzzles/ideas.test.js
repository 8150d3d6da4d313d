/** The chapters' proofs against a plain reading of every solution, on puzzles that need the idea and that do not. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fitsAnywhere } from "../../frontend/engine/rules/board.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { playGreedily } from "../../frontend/engine/solver/greedy.js";
import { taskAt } from "../../frontend/engine/solver/task.js";
import { placementOf, Tree } from "../../frontend/engine/solver/tree.js";
import * as exported from "../../scripts/puzzles/ideas.js";
import { editionOf, readJourney } from "../../scripts/puzzles/journey.js";
import { legalPlacements } from "../coach/naive.js";
import { solutionsFrom } from "./naive.js";

const ideas = { ...exported };
const everyPuzzle = readJourney().flatMap(({ puzzles }) => puzzles);
const treeOf = (puzzle) => new Tree(editionOf(puzzle), taskAt(editionOf(puzzle), puzzle.setup));

/** Those with few enough moves to list every solution. */
const cases = everyPuzzle.flatMap((puzzle) => {
  const [edition, { setup }, tree] = [editionOf(puzzle), puzzle, treeOf(puzzle)];
  const start = startingPosition(edition, 0, setup);
  const firsts = legalPlacements(edition, start).map((placement) =>
    place(edition, 0, start, placement, setup),
  );
  if (firsts.length > ({ 1: Infinity, 2: 60, 3: 12 }[setup.pieces.length] ?? 0)) return [];
  const greedy = [];
  for (const move of playGreedily(tree).moves)
    greedy.push(place(edition, 0, greedy.at(-1)?.position ?? start, placementOf(move), setup));
  return [
    {
      id: puzzle.id,
      edition,
      setup,
      tree,
      start,
      firsts,
      greedy,
      solutions: solutionsFrom(edition, setup, start),
    },
  ];
});

const clears = ({ cleared }) => cleared.length > 0;
const numbersOf = ({ cleared }, kind) => cleared.flatMap((line) => (line.kind === kind ? line.number : []));
const allHave = (solutions, holds) => solutions.every((moves) => moves.some(holds));
const filledIn = (squares) => [...squares].filter((mark) => mark !== ".").length;

function isLoneHole(board, square) {
  const [row, col] = [Math.floor(square / 10), square % 10];
  const beside = [row > 0 && -10, row < 9 && 10, col > 0 && -1, col < 9 && 1].filter(Boolean);
  return board[square] === "." && beside.every((step) => board[square + step] !== ".");
}

const READINGS = {
  makesRoom: ({ edition, start }) =>
    start.hand.some((id) => id && !fitsAnywhere(edition, start.board, edition.pieces[id])),
  crosses: ({ solutions }) =>
    allHave(solutions, (move) => numbersOf(move, "row").length && numbersOf(move, "column").length),
  holdsBack: ({ firsts, solutions }) => firsts.some(clears) && !solutions.some(([first]) => clears(first)),
  hasOneOrder({ solutions }) {
    const orders = [
      ...new Set(solutions.map((moves) => moves.map(({ placement }) => placement[0]).join(""))),
    ];
    return orders.length === 1 && orders[0].length === 3 && orders[0] !== "012";
  },
  sweepsBothWays: ({ setup, solutions }) =>
    setup.goal.kind === "sweep" &&
    allHave(solutions, (move) => numbersOf(move, "row").length) &&
    allHave(solutions, (move) => numbersOf(move, "column").length),
  takesEmptierLine: ({ setup: { board, goal }, solutions }) =>
    (goal.squares ?? []).some(([row, col]) => {
      const rowLead = filledIn(board[row]) - filledIn(board.map((text) => text[col]));
      return solutions.every((moves) => {
        const move = moves.find(({ position }) => !position.targets.includes(row * 10 + col));
        const [rows, cols] = [numbersOf(move, "row"), numbersOf(move, "column")];
        return rowLead >= 2 ? !rows.includes(row) : rowLead <= -2 && !cols.includes(col);
      });
    }),
  leavesNoLoneHole({ start, greedy, solutions }) {
    const squares = [...Array(100).keys()];
    const newHoles = ({ position: { board } }) =>
      squares.filter((square) => isLoneHole(board, square) && !isLoneHole(start.board, square));
    if (greedy.length < 2 || solutions.flat().some((move) => newHoles(move).length)) return false;
    const [before, last] = greedy.slice(-2);
    const gaps = squares.filter((square) => last.position.board[square] === ".");
    const isOnlyGap = (hole, lineOf) => gaps.filter((gap) => lineOf(gap) === lineOf(hole)).length === 1;
    return newHoles(last).some(
      (hole) =>
        newHoles(before).includes(hole) &&
        (isOnlyGap(hole, (square) => Math.floor(square / 10)) || isOnlyGap(hole, (square) => square % 10)),
    );
  },
};

for (const [name, reading] of Object.entries(READINGS))
  test(`${name} agrees with the list of all solutions`, () => {
    for (const puzzle of cases) assert.equal(ideas[name](puzzle.tree), reading(puzzle), puzzle.id);
    assert.deepEqual(new Set(cases.map(reading)), new Set([true, false]));
  });

test("the other proofs turn down puzzles that can do without their ideas", () => {
  const board = Array(10).fill("..........").with(0, "#########.");
  const open = treeOf({
    edition: "classic",
    setup: { board, pieces: ["bar5-h", "bar5-v", "square3", "square3"], goal: { kind: "fit" } },
  });
  for (const name of ["finishesLine", "savesBigSpace", "looksAhead"])
    assert.equal(ideas[name](open), false, name);
  assert.equal(ideas.needsSeveral(treeOf(everyPuzzle[0])), false);
});
