/** Why the coach's way with a hand was better: one exact difference between where the two ways led. */

import { countEmpty } from "../rules/board.js";
import { isRatedByPoints } from "./accuracy.js";
import { countEdges, countNearlyFull, loneHoles, narrowGaps, roomFor } from "./gaps.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Planner, VisiblePosition} from "./planner.js" */

/**
 * @typedef {object} Lesson
 * @property {keyof typeof FOR_POINTS | keyof typeof FOR_ROOM | import("./stage/verdicts.js").StageLessonKind} kind
 * @property {number} [yours] What the player's moves reached.
 * @property {number} [coachs]
 * @property {string} [piece]
 * @property {number[]} [marked] The squares that it points at on the board that the player left.
 *
 * @typedef {VisiblePosition & {points: number, lines: number, isSwept: boolean}} Way Where a hand led, and what it did.
 * @typedef {{planner: Planner, edition: Edition, dealt: VisiblePosition, yours: Way, coachs: Way}} Comparison
 * @typedef {(comparison: Comparison) => Omit<Lesson, "kind"> | false | undefined} Finder
 */

/** @type {(comparison: Comparison, least: number, most: number) => ReturnType<Finder>} For the biggest such piece. */
function moreSpots({ planner, edition, yours, coachs }, least, most) {
  if (edition.rules.fair_deal) return false;
  const pieces = planner.dealtAt(yours.score).map((shape) => edition.pieces[planner.idOf(shape)]);
  for (const piece of pieces) {
    if (most > 0 && 2 * piece.offsets.length <= pieces[0].offsets.length) return false;
    const [yourSpots, spots] = [yours, coachs].map(({ board }) => roomFor(edition, board, piece));
    // A spot or two more among dozens is no reason.
    if (yourSpots.length >= least && yourSpots.length <= most && spots.length > 1.3 * yourSpots.length)
      return { piece: piece.id, yours: yourSpots.length, coachs: spots.length };
  }
}

/** @satisfies {Record<string, Finder>} The first that finds something gives the lesson. */
const FOR_POINTS = {
  empties: ({ yours, coachs }) => coachs.isSwept && !yours.isSwept && {},

  combo: ({ dealt, yours, coachs }) =>
    dealt.streak > 1 &&
    yours.streak < dealt.streak &&
    coachs.streak > dealt.streak && { yours: dealt.streak, coachs: coachs.streak },

  "paying-lines": ({ yours, coachs }) =>
    coachs.points > yours.points &&
    coachs.lines > yours.lines && { yours: yours.lines, coachs: coachs.lines },

  points: ({ yours, coachs }) =>
    coachs.points > yours.points && { yours: yours.points, coachs: coachs.points },

  "longer-combo": ({ edition, yours, coachs }) =>
    Math.min(coachs.streak, edition.rules.streak_cap - 1) > Math.max(1, yours.streak) && {
      coachs: coachs.streak,
    },

  "saves-up"({ edition, yours, coachs }) {
    const [fewer, ready] = [yours, coachs].map(({ board }) => countNearlyFull(edition, board));
    return coachs.lines < yours.lines && ready > fewer && { coachs: ready };
  },
};

/** @satisfies {Record<string, Finder>} */
const FOR_ROOM = {
  "no-room": (comparison) => moreSpots(comparison, 0, 0),

  lines: ({ yours, coachs }) =>
    coachs.lines > yours.lines &&
    countEmpty(coachs.board) > countEmpty(yours.board) && { yours: yours.lines, coachs: coachs.lines },

  holes({ edition, yours, coachs }) {
    const [holes, fewer] = [yours, coachs].map(({ board }) => loneHoles(edition, board));
    return holes.length > fewer.length && { yours: holes.length, coachs: fewer.length, marked: holes };
  },

  spots: (comparison) => moreSpots(comparison, 1, Infinity),

  narrow({ edition, yours, coachs }) {
    const [gaps, fewer] = [yours, coachs].map(({ board }) => narrowGaps(edition, board));
    return gaps.length > fewer.length + 1 && { marked: gaps.filter((gap) => !fewer.includes(gap)) };
  },

  ragged: ({ edition, yours, coachs }) =>
    countEdges(edition, yours.board) > countEdges(edition, coachs.board) && {},
};

/**
 * @param {Planner} planner
 * @param {VisiblePosition} dealt
 * @param {Way} yours
 * @param {Way} coachs
 * @returns {Lesson | undefined} None if nothing that a player can see sets the two apart.
 */
export function lessonFrom(planner, dealt, yours, coachs) {
  const { edition, mode } = planner;
  const finders = Object.entries(isRatedByPoints(edition, mode) ? { ...FOR_POINTS, ...FOR_ROOM } : FOR_ROOM);
  for (const [kind, find] of /** @type {[Lesson["kind"], Finder][]} */ (finders)) {
    const found = find({ planner, edition, dealt, yours, coachs });
    if (found) return { kind, ...found };
  }
}
