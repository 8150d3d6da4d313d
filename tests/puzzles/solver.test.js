import assert from "node:assert/strict";
import { test } from "node:test";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { chanceByRandomPlay } from "../../frontend/engine/solver/chance.js";
import { playGreedily } from "../../frontend/engine/solver/greedy.js";
import { boardsFromPlay, Dice } from "../../frontend/engine/solver/model-play.js";
import { answerFor, solve, solveByPacking, solveByWidening } from "../../frontend/engine/solver/solver.js";
import { setupOf, taskAt } from "../../frontend/engine/solver/task.js";
import { OverBudget, placementOf, Tree } from "../../frontend/engine/solver/tree.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { legalPlacements } from "../coach/naive.js";
import { byWidth } from "../support/width.js";
import { explore, outcomeOf } from "./naive.js";
import { openSetup } from "./open-boards.js";

const classic = readEdition("classic").edition;
const boxes = readEdition("boxes").edition;
const EMPTY_ROWS = Array(10).fill("..........");

/** Small enough to try everything, and for lines to cross and clear twice all the time. */
const small = (size, boxes) =>
  buildEdition({
    ...classic.rules,
    size,
    boxes,
    line_bonus: Array(12).fill(10),
    pieces: classic.rules.pieces.filter(({ shape }) => Math.max(shape.length, shape[0].length) <= size),
  });

/** Positions part of the way through setups of up to two hands, with three pieces left at most. */
function* positionsOf(edition, kind, dice) {
  for (const board of boardsFromPlay(edition, dice, { left: Infinity })) {
    const filled = [...board].flatMap((mark, square) => (mark === "." ? [] : [square]));
    if (kind === "collect" && !filled.length) continue;
    const pieces = dice.deal(edition, 1 + dice.below(5));
    const targets = dice.shuffled(filled).slice(0, 1 + dice.below(4));
    const setup = setupOf(edition, { board, pieces, kind, lines: 1 + dice.below(5), targets });
    let position = startingPosition(edition, 0, setup);
    const played = Math.max(pieces.length - 3, dice.below(2));
    while (position.placements < played && !endingAt(edition, setup, position).outcome)
      ({ position } = place(edition, 0, position, dice.pick(legalPlacements(edition, position)), setup));
    if (!endingAt(edition, setup, position).outcome) yield { setup, position };
  }
}

for (const kind of ["fit", "lines", "sweep", "collect"])
  test(`the solver and the grader agree with trying everything, for ${kind}`, () => {
    const verdicts = { solvable: 0, unsolvable: 0 };
    const packings = { tried: 0, found: 0 };
    for (const [edition, count] of [
      [small(4), 400],
      [small(5), 60],
      [small(6), byWidth(2, 6)],
      [small(4, 2), 200],
      [small(6, 3), byWidth(2, 4)],
    ]) {
      const positions = positionsOf(edition, kind, new Dice(edition.size));
      for (let tried = 0; tried < count; tried++) {
        const { setup, position } = positions.next().value;
        const what = JSON.stringify({ setup, position });
        const { chance, fewest } = explore(edition, setup, position);
        const { verdict, placements } = answerFor(edition, setup, position);
        verdicts[verdict]++;
        assert.equal(verdict, chance ? "solvable" : "unsolvable", what);
        assert.equal(placements?.length ?? Infinity, fewest, what);
        if (placements) assert.equal(outcomeOf(edition, setup, position, placements), "solved", what);

        const tree = new Tree(edition, taskAt(edition, setup, position));
        assert.equal(solveByWidening(tree) !== null, chance > 0, what);
        const packed = solveByPacking(tree);
        assert.notEqual(packed, null, what);
        if (placements && !edition.rules.boxes) packings.tried++;
        if (packed) {
          if (!edition.rules.boxes) packings.found++;
          assert.equal(outcomeOf(edition, setup, position, packed.map(placementOf)), "solved", what);
        }
        assert.ok(Math.abs(chanceByRandomPlay(tree) - chance) < 1e-12, what);
        const { moves, solved } = playGreedily(tree);
        assert.equal(
          outcomeOf(edition, setup, position, moves.map(placementOf)),
          solved ? "solved" : "failed",
          what,
        );
      }
    }
    assert.ok(verdicts.solvable >= 20 && verdicts.unsolvable >= 20, JSON.stringify(verdicts));
    if (kind === "lines") assert.ok(packings.found >= packings.tried * 0.75, JSON.stringify(packings));
  });

const answerAtStart = (setup, budget) =>
  answerFor(classic, setup, startingPosition(classic, 0, setup), budget);

test("thirty pieces are planned across all ten hands", () => {
  const setup = { board: EMPTY_ROWS, pieces: new Dice(1).deal(classic, 30), goal: { kind: "fit" } };
  const { placements } = answerAtStart(setup);
  assert.equal(outcomeOf(classic, setup, startingPosition(classic, 0, setup), placements), "solved");
});

test("a nearly empty board gets a hint where trying every move would take too long", () => {
  for (const [kind, count, seed] of [
    ["lines", 6, 0],
    ["collect", 6, 0],
    ["sweep", 9, 2],
  ]) {
    const setup = openSetup(classic, kind, count, seed);
    const tree = new Tree(classic, taskAt(classic, setup), { left: 1_000_000 });
    assert.throws(() => solve(tree), OverBudget);
    const { placements } = answerAtStart(setup, 1_000_000);
    assert.equal(outcomeOf(classic, setup, startingPosition(classic, 0, setup), placements), "solved");
  }
});

/** Asks afresh after every move, as a player would. */
function followHints(edition, setup) {
  let position = startingPosition(edition, 0, setup);
  while (!endingAt(edition, setup, position).outcome) {
    const { verdict, placements } = answerFor(edition, setup, position);
    if (!placements) return verdict;
    ({ position } = place(edition, 0, position, placements[0], setup));
  }
  return endingAt(edition, setup, position).outcome;
}

test("hints alone clear the lines of a nearly empty board with no square to spare", () => {
  for (const edition of [classic, readEdition("streak").edition])
    for (const count of [6, 9])
      for (let seed = 0; seed < 3; seed++) {
        const setup = openSetup(edition, "lines", count, seed);
        assert.equal(followHints(edition, setup), "solved", JSON.stringify(setup));
      }
});

for (const [what, board, pieces, lines] of [
  [
    "columns that lie apart",
    EMPTY_ROWS.with(0, ".#.....#..").with(9, ".#.....#.."),
    ["bar3-v", "bar5-v", "bar2-v", "dot", "bar3-v", "bar2-v"],
    2,
  ],
  [
    "a cross that the last of three like pieces must finish",
    [".########.", ...Array(6).fill("#........."), ...EMPTY_ROWS.slice(7)],
    ["dot", "bar2-v", "dot", "dot"],
    2,
  ],
  ["a row behind a piece that is no use", EMPTY_ROWS, ["bar5-v", "square3", "bar5-v", "bar5-h", "bar5-h"], 1],
])
  test(`packing solves ${what}`, () => {
    const setup = { board, pieces, goal: { kind: "lines", lines } };
    const moves = solveByPacking(new Tree(classic, taskAt(classic, setup), { left: 100_000 }));
    const start = startingPosition(classic, 0, setup);
    assert.equal(outcomeOf(classic, setup, start, moves.map(placementOf)), "solved");
  });

test("a goal beyond the pieces' squares is refuted without a search", () => {
  const setup = { board: EMPTY_ROWS, pieces: Array(30).fill("dot"), goal: { kind: "lines", lines: 4 } };
  assert.deepEqual(answerAtStart(setup, 0), { verdict: "unsolvable" });
});

test("with boxes, counting squares refutes a goal that is one square too far, and no nearer one", () => {
  const board = ["#........", ...Array(8).fill(".........")];
  for (const [goal, needed] of [
    [{ kind: "sweep" }, 8],
    [{ kind: "collect", squares: [[0, 0]] }, 8],
    [{ kind: "lines", lines: 2 }, 14],
  ]) {
    const isHopeless = (dots) =>
      new Tree(boxes, taskAt(boxes, { board, pieces: Array(dots).fill("dot"), goal })).isHopeless(0);
    assert.deepEqual([isHopeless(needed - 1), isHopeless(needed)], [true, false], goal.kind);
  }
});

test("hints alone solve a nearly empty board of Boxes", () => {
  for (const kind of ["lines", "collect", "sweep"])
    for (const count of [5, 8])
      assert.equal(followHints(boxes, openSetup(boxes, kind, count, 1)), "solved", `${kind} ${count}`);
});

test("a search that runs out of budget says that it cannot tell", () => {
  const setup = { board: EMPTY_ROWS, pieces: Array(30).fill("corner5-nw"), goal: { kind: "sweep" } };
  assert.deepEqual(answerAtStart(setup, 20_000), { verdict: "unknown" });
});

test("a solved position needs no moves, and a failed one has none", () => {
  const setup = { board: EMPTY_ROWS.with(0, "#########."), pieces: ["dot"], goal: { kind: "sweep" } };
  const after = (placement) =>
    answerFor(
      classic,
      setup,
      place(classic, 0, startingPosition(classic, 0, setup), placement, setup).position,
    );
  assert.deepEqual(after([0, 0, 9]), { verdict: "solvable", placements: [] });
  assert.deepEqual(after([0, 5, 5]), { verdict: "unsolvable" });
});
