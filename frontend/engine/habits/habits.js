/** The habits that a costly hand can show. Each is an exact difference between the player's way and the coach's. */

import { isRatedByPoints } from "../coach/accuracy.js";
import { countEdges, loneHoles, roomFor, sidesOf, squaresAt } from "../coach/gaps.js";
import { stepsOfPlan } from "../coach/plan-outcome.js";
import { EMPTY } from "../rules/board.js";

/** @import {Planner, VisiblePosition} from "../coach/planner.js" */
/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement, Position} from "../rules/position.js" */

/**
 * @typedef {"holes" | "room" | "lines" | "scatter" | "combo" | "haste"} Habit game/skill/habits/habits.py words them.
 * @typedef {Position & {stray: number[]}} Way Where some moves led, and the squares of those that touched nothing.
 * @typedef {{yours: number[], better: number[]}} Marks The squares to point at on each board.
 * @typedef {{planner: Planner, dealt: VisiblePosition, yours: Way, coachs: Way}} Comparison
 */

/** A piece is out in the open if walls and blocks touch at most this share of its outline. */
const STRAY_CONTACT = 0.15;
/** With more spots than this, the biggest piece is not short of room. */
const FEW_SPOTS = 2;

/** @type {(edition: Edition, board: string, squares: number[]) => boolean} */
function isInTheOpen(edition, board, squares) {
  const outline = squares
    .flatMap((square) => sidesOf(edition, square))
    .filter((side) => !squares.includes(side));
  return outline.filter((side) => board[side] !== EMPTY).length <= STRAY_CONTACT * outline.length;
}

/** @type {(edition: Edition, dealt: VisiblePosition, moves: Placement[]) => Way} */
export function wayOf(edition, dealt, moves) {
  const steps = stepsOfPlan(edition, dealt, moves);
  const stray = steps.flatMap(({ piece, placement: [, row, col] }, index) => {
    const squares = squaresAt(edition, edition.pieces[piece], row, col);
    return isInTheOpen(edition, (steps[index - 1]?.position ?? dealt).board, squares) ? squares : [];
  });
  const end = steps[steps.length - 1].position;
  return { ...end, stray: stray.filter((square) => end.board[square] !== EMPTY) };
}

/** @type {(planner: Planner, score: number) => string} Of equally big ones, that with the largest box. */
export function biggestPiece(planner, score) {
  const pieces = planner.dealtAt(score).map((shape) => planner.edition.pieces[planner.idOf(shape)]);
  const biggest = pieces.filter(({ offsets }) => offsets.length === pieces[0].offsets.length);
  return biggest.sort((one, other) => other.width * other.height - one.width * one.height)[0].id;
}

/** @type {(comparison: Comparison) => boolean} */
const dropsCombo = ({ planner, dealt, yours, coachs }) =>
  isRatedByPoints(planner.edition, planner.mode) &&
  dealt.streak > 1 &&
  yours.streak < dealt.streak &&
  coachs.streak > dealt.streak;

/** @type {Record<Exclude<Habit, "haste">, (comparison: Comparison) => Marks | false>} */
export const SIGNS = {
  holes({ planner: { edition }, dealt, yours, coachs }) {
    const [before, holes, fewer] = [dealt, yours, coachs].map(({ board }) => loneHoles(edition, board));
    const made = holes.filter((hole) => !before.includes(hole));
    return made.length > 0 && holes.length > fewer.length && { yours: made, better: [] };
  },

  room({ planner, dealt, yours, coachs }) {
    const { edition } = planner;
    if (edition.rules.fair_deal) return false;
    const piece = edition.pieces[biggestPiece(planner, dealt.score)];
    const [before, left, kept] = [dealt, yours, coachs].map(({ board }) => roomFor(edition, board, piece));
    const isTaken = left.length <= FEW_SPOTS && left.length < before.length;
    return isTaken && kept.length > 3 * left.length && { yours: [], better: kept[0] };
  },

  lines: (comparison) =>
    comparison.coachs.lines > comparison.yours.lines && !dropsCombo(comparison) && { yours: [], better: [] },

  scatter: ({ planner: { edition }, yours, coachs }) =>
    yours.stray.length > coachs.stray.length &&
    countEdges(edition, yours.board) > countEdges(edition, coachs.board) && {
      yours: yours.stray,
      better: [],
    },

  combo: (comparison) => dropsCombo(comparison) && { yours: [], better: [] },
};

/** @type {(comparison: Comparison) => [Habit, Marks][]} */
export function habitsIn(comparison) {
  const shown = /** @type {[Habit, Marks][]} */ (
    Object.entries(SIGNS)
      .map(([habit, sign]) => [habit, sign(comparison)])
      .filter(([, marks]) => marks)
  );
  const has = (/** @type {Habit} */ wanted) => shown.some(([habit]) => habit === wanted);
  if (has("combo")) return shown.filter(([habit]) => habit === "combo");
  // A piece that went to a bad spot was also missing from its line, which is the effect and not the habit.
  return has("holes") || has("scatter") ? shown.filter(([habit]) => habit !== "lines") : shown;
}
