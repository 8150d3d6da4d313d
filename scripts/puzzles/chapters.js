/** The journey's plan. Titles and sentences are in game/puzzles/, under the same ids. */

import { countBits, countFilled, hasRoom } from "../../frontend/engine/coach/bits.js";
import { touchingEdges } from "../../frontend/engine/solver/greedy.js";
import { pieceOf } from "../../frontend/engine/solver/tree.js";
import * as ideas from "./ideas.js";

/** @import {Recipe} from "../../frontend/engine/solver/mining.js" */
/** @import {Tree} from "../../frontend/engine/solver/tree.js" */

/**
 * @typedef {object} Wanted
 * @property {number} count
 * @property {[number, number]} chance By random play: above the first, and at most the second.
 * @property {"classic" | "streak"} [edition] Without one, puzzles alternate between the two.
 * @property {string} [lesson] Names the sentence that a newcomer reads with it.
 *
 * @typedef {Omit<Recipe, "effort"> & Wanted} Step Some puzzles of one sort.
 * @typedef {{id: string, idea: ideas.Idea, steps: Step[]}} Chapter
 */

/** @type {(count: number, kind: Step["kind"], pieces: number, chance: Step["chance"], more?: Partial<Step>) => Step} */
const step = (count, kind, pieces, chance, more) => ({ count, kind, pieces, chance, ...more });

/** @type {(tree: Tree) => boolean} No line lacks just one square, which would draw a newcomer's eye. */
const isCalm = (tree) => tree.boards[0].every((line) => countBits(line) < tree.size - 1);

/** @type {(tree: Tree, move: number) => boolean} A bar goes into a gap of its own shape, and clears that line alone. */
function fillsPlainGap(tree, move) {
  const { squares, width, height } = tree.shapes[pieceOf(move)];
  const isAlong = ideas.clears(tree, 0, move, width > height ? "row" : "column");
  const isSnug = touchingEdges(tree, 0, move) >= 2 * squares;
  return squares === Math.max(width, height) && isAlong && tree.linesClearedBy(0, move) === 1 && isSnug;
}

/** @type {Record<string, Recipe["accepts"]>} */
const LESSONS = {
  row: (tree, [move]) => fillsPlainGap(tree, move) && ideas.clears(tree, 0, move, "row") && isCalm(tree),
  column: (tree, [move]) =>
    fillsPlainGap(tree, move) && ideas.clears(tree, 0, move, "column") && isCalm(tree),
  hand: (tree, [move]) => fillsPlainGap(tree, move) && ideas.makesRoom(tree),
};

/** @type {(name: string) => Partial<Step>} Newcomers start on Classic's pieces and a board with room. */
const lesson = (name) => ({
  lesson: name,
  accepts: LESSONS[name],
  edition: "classic",
  filled: [25, 48],
  greedy: true,
});

/** @type {(tree: Tree) => boolean} Else the board itself gives the order away. */
const allHaveRoom = (tree) => tree.shapes.every((shape) => hasRoom(tree.boards[0], shape));

/** @type {Recipe["accepts"]} */
const offersChoice = (tree, [first]) => tree.moves(0).some((move) => pieceOf(move) !== pieceOf(first));

/** @type {(tree: Tree) => boolean} On a barer board, the lines to sweep are plain at a glance. */
const isBusy = (tree) => countFilled(tree.boards[0]) >= 24;

/** @type {(tree: Tree) => boolean} Bars alone only stack along one line. */
const hasMoreThanBars = (tree) => tree.shapes.some(({ width, height }) => width > 1 && height > 1);

const [plain, tricky] = [{ greedy: true }, { greedy: false }];
/** @type {Partial<Step>} Streak's smaller pieces seldom run out of room. */
const cramped = { greedy: false, edition: "classic" };

/** @type {Chapter[]} */
export const CHAPTERS = [
  {
    id: "finish-a-line",
    idea: ideas.finishesLine,
    steps: [
      step(1, "lines", 1, [0.21, 1], lesson("row")),
      step(1, "lines", 1, [0.21, 1], lesson("column")),
      step(1, "fit", 3, [0.21, 0.9], { ...lesson("hand"), filled: [25, 55] }),
      step(2, "lines", 1, [0.21, 0.34], plain),
      step(2, "collect", 1, [0.21, 0.34], plain),
      step(2, "fit", 2, [0.21, 0.4], { ...plain, accepts: ideas.makesRoom }),
      step(1, "collect", 2, [0.21, 0.5]),
      step(2, "lines", 2, [0.21, 0.5]),
    ],
  },
  {
    id: "make-room",
    idea: ideas.makesRoom,
    steps: [
      step(3, "fit", 2, [0.03, 0.15], plain),
      step(3, "fit", 3, [0.04, 0.15], plain),
      step(2, "fit", 2, [0.02, 0.1], tricky),
      step(4, "fit", 3, [0.005, 0.04], tricky),
    ],
  },
  {
    id: "the-cross",
    idea: ideas.crosses,
    steps: [
      step(2, "lines", 1, [0.02, 0.2]),
      step(3, "lines", 2, [0.002, 0.05], plain),
      step(2, "collect", 2, [0.001, 0.05], tricky),
      step(2, "lines", 2, [0.001, 0.05], tricky),
      step(3, "lines", 3, [0.0002, 0.01], tricky),
    ],
  },
  {
    id: "order-matters",
    idea: ideas.hasOneOrder,
    steps: [
      step(2, "fit", 3, [0.02, 0.2], { edition: "classic", accepts: offersChoice }),
      step(2, "fit", 3, [0.002, 0.02], { ...cramped, accepts: offersChoice }),
      step(4, "lines", 3, [0.0003, 0.02], { ...tricky, accepts: allHaveRoom }),
      step(4, "collect", 3, [0.0001, 0.01], { ...tricky, accepts: allHaveRoom }),
    ],
  },
  {
    id: "pick-the-line",
    idea: ideas.takesEmptierLine,
    steps: [
      step(2, "collect", 1, [0.02, 0.15]),
      step(5, "collect", 2, [0.001, 0.03], { ...tricky, accepts: hasMoreThanBars }),
      step(5, "collect", 3, [0.0001, 0.005], { ...tricky, accepts: hasMoreThanBars }),
    ],
  },
  {
    id: "big-space",
    idea: ideas.savesBigSpace,
    steps: [
      step(4, "fit", 4, [0.08, 0.3], tricky),
      step(4, "fit", 4, [0.02, 0.08], tricky),
      step(4, "fit", 4, [0.001, 0.02], tricky),
    ],
  },
  {
    id: "no-lone-hole",
    idea: ideas.leavesNoLoneHole,
    steps: [
      step(4, "lines", 2, [0.002, 0.05], tricky),
      step(3, "collect", 2, [0.001, 0.02], tricky),
      step(3, "lines", 3, [0.0001, 0.005], tricky),
      step(2, "collect", 3, [0.0001, 0.005], tricky),
    ],
  },
  {
    id: "hold-back",
    idea: ideas.holdsBack,
    steps: [
      step(3, "lines", 2, [0.001, 0.03], tricky),
      step(2, "collect", 2, [0.001, 0.02], tricky),
      step(3, "fit", 3, [0.001, 0.05], tricky),
      step(4, "lines", 3, [0.00005, 0.003], tricky),
    ],
  },
  {
    id: "clean-sweep",
    idea: ideas.sweepsBothWays,
    steps: [
      step(1, "sweep", 1, [0, 1]),
      step(3, "sweep", 2, [0, 1]),
      step(5, "sweep", 3, [0, 1], tricky),
      step(3, "sweep", 4, [0, 1], { ...tricky, accepts: (tree) => isBusy(tree) && ideas.holdsBack(tree) }),
    ],
  },
  {
    id: "two-hands",
    idea: ideas.looksAhead,
    steps: [
      step(3, "fit", 4, [0.005, 0.05], tricky),
      step(2, "lines", 4, [0.00002, 0.005], tricky),
      step(2, "collect", 4, [0.00002, 0.005], tricky),
      step(3, "fit", 5, [0.001, 0.02], tricky),
      step(2, "fit", 6, [0.0002, 0.01], { ...tricky, filled: [50, 65] }),
    ],
  },
  {
    id: "all-together",
    idea: ideas.needsSeveral,
    steps: [
      step(2, "lines", 3, [0, 0.001], tricky),
      step(2, "collect", 3, [0, 0.001], tricky),
      step(2, "fit", 4, [0, 0.003], cramped),
      step(1, "sweep", 4, [0, 0.001], { ...tricky, accepts: isBusy }),
      step(2, "collect", 4, [0, 0.0002], tricky),
      step(2, "lines", 4, [0, 0.0002], tricky),
      step(1, "fit", 6, [0, 0.0005], { ...cramped, filled: [50, 65] }),
    ],
  },
];
