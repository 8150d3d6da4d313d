/** The habits that a costly hand can show. Each is an exact difference between the player's way and the coach's. */

import { isRatedByPoints } from "../coach/accuracy.js";
import { countEdges, loneHoles, roomFor, sidesOf, squaresAt } from "../coach/gaps.js";
import { stepsOfPlan } from "../coach/plan-outcome.js";
import { EMPTY, fillAndClear, spotsFor } from "../rules/board.js";

/** @import {Planner, VisiblePosition} from "../coach/planner.js" */
/** @import {Edition, Piece} from "../rules/edition.js" */
/** @import {Placement, Position} from "../rules/position.js" */

/**
 * @typedef {"holes" | "room" | "lines" | "scatter" | "combo" | "haste"} Habit game/skill/habits/habits.py words them.
 * @typedef {{board: string, piece: Piece, squares: number[], lines: number}} Move The board is from before it.
 * @typedef {Position & {moves: Move[]}} Way Where some moves led.
 * @typedef {{yours: number[], better: number[]}} Marks The squares to point at on each board.
 * @typedef {{planner: Planner, dealt: VisiblePosition, yours: Way, coachs: Way}} Comparison
 */

/** A piece is out in the open if walls and blocks touch at most this share of its outline. */
const STRAY_CONTACT = 0.15;
/** @type {Marks} */
export const NO_MARKS = { yours: [], better: [] };

/** @type {(edition: Edition, dealt: VisiblePosition, placements: Placement[]) => Way} */
export function wayOf(edition, dealt, placements) {
  const steps = stepsOfPlan(edition, dealt, placements);
  const moves = steps.map(({ piece: id, placement: [, row, col], cleared }, index) => {
    const [{ board }, piece] = [steps[index - 1]?.position ?? dealt, edition.pieces[id]];
    return { board, piece, squares: squaresAt(edition, piece, row, col), lines: cleared.length };
  });
  return { ...steps[steps.length - 1].position, moves };
}

/** @type {(edition: Edition, move: Move) => boolean} */
function isInTheOpen(edition, { board, squares }) {
  const outline = squares
    .flatMap((square) => sidesOf(edition, square))
    .filter((side) => !squares.includes(side));
  return outline.filter((side) => board[side] !== EMPTY).length <= STRAY_CONTACT * outline.length;
}

/** @type {(edition: Edition, move: Move) => boolean} Whether its piece could have cleared a line, and did not. */
const passesUpLine = (edition, { board, piece, lines }) =>
  lines === 0 &&
  [...spotsFor(edition, board, piece)].some(
    ({ row, col }) => fillAndClear(edition, board, piece, row, col).cleared.length > 0,
  );

/** @type {(edition: Edition, move: Move, big: Piece) => boolean} Whether it covers half of that piece's spots. */
function takesRoom(edition, { board, piece, squares }, big) {
  const spots = roomFor(edition, board, big);
  const covered = spots.filter((spot) => spot.some((square) => squares.includes(square)));
  return piece !== big && covered.length > 0 && 2 * covered.length >= spots.length;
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
    const big = edition.pieces[biggestPiece(planner, dealt.score)];
    const [left, kept] = [yours, coachs].map(({ board }) => roomFor(edition, board, big));
    const isShort =
      kept.length > 2 * left.length && yours.moves.some((move) => takesRoom(edition, move, big));
    return isShort && { yours: [], better: kept[0] };
  },

  lines: (comparison) =>
    comparison.coachs.lines > comparison.yours.lines && !dropsCombo(comparison) && NO_MARKS,

  scatter({ planner: { edition }, yours, coachs }) {
    const [stray, fewer] = [yours, coachs].map(({ moves }) =>
      moves.filter((move) => isInTheOpen(edition, move)),
    );
    const isRagged = countEdges(edition, yours.board) > countEdges(edition, coachs.board);
    return (
      stray.length > fewer.length &&
      isRagged && { yours: stray.flatMap(({ squares }) => squares), better: [] }
    );
  },

  combo: (comparison) => dropsCombo(comparison) && NO_MARKS,
};

/**
 * A piece in a bad spot spoils later lines, and a line left uncleared takes up room. So the cause is told from the
 * effect by whether the player passed up a line that was there to take.
 * @type {(comparison: Comparison) => [Habit, Marks][]}
 */
export function habitsIn(comparison) {
  const shown = /** @type {[Habit, Marks][]} */ (
    Object.entries(SIGNS)
      .map(([habit, sign]) => [habit, sign(comparison)])
      .filter(([, marks]) => marks)
  );
  const ofLines = shown.filter(([habit]) => habit === "lines" || habit === "combo");
  const ofSpots = shown.filter((each) => !ofLines.includes(each));
  const isPassedUp = comparison.yours.moves.some((move) => passesUpLine(comparison.planner.edition, move));
  return ofSpots.length === 0 || (isPassedUp && ofLines.length > 0) ? ofLines : ofSpots;
}
