/** What is on the study board, and the position or puzzle that it stands for. */

import { boardRows, EMPTY, emptyBoard } from "../rules/board.js";
import { HAND_SIZE } from "../rules/deal.js";

/** @import {VisiblePosition} from "../coach/planner.js" */
/** @import {Edition} from "../rules/edition.js" */
/** @import {Goal, Setup} from "../rules/setup.js" */

/**
 * @typedef {object} Study Never changed in place.
 * @property {Edition} edition
 * @property {string} revision
 * @property {(typeof MODES)[number]} mode What the coach plays for.
 * @property {string} board Each square is EMPTY or FILLED.
 * @property {(string | null)[]} pieces A hand may have an empty slot. A puzzle's list has none.
 * @property {number} score
 * @property {number} combo
 * @property {number} grace
 * @property {Exclude<Goal["kind"], "gems"> | ""} goal With one, it is a puzzle.
 * @property {number} lines For that goal.
 * @property {number[]} gems For `collect`: filled squares, as rising board indexes.
 */

/** A plain hue, against which the plan's pieces stand out. */
export const FILLED = "z";
/** game/rules/setup.py has the same. */
export const MOST_PIECES = 30;
export const GOALS = /** @type {const} */ (["fit", "lines", "sweep", "collect"]);
/** In No hints the coach would play as in Standard. */
const MODES = /** @type {const} */ (["standard", "zen", "hunt"]);

/** @param {Edition} edition */
export const modesOf = ({ rules }) => MODES.filter((mode) => mode !== "hunt" || rules.streak_cap > 1);

/** @type {(study: Study, wanted: string) => Study} Standard, unless its edition has that mode. */
export const inMode = (study, wanted) => ({
  ...study,
  mode: modesOf(study.edition).find((mode) => mode === wanted) ?? "standard",
});

/** @param {Study} study */
export const hasCombos = ({ edition, mode }) => edition.rules.streak_cap > 1 && mode !== "zen";

/** @type {(edition: Edition, revision: string) => Study} */
export const emptyStudy = (edition, revision) => ({
  edition,
  revision,
  mode: "standard",
  board: emptyBoard(edition),
  pieces: [],
  score: 0,
  combo: 0,
  grace: 0,
  goal: "",
  lines: 1,
  gems: [],
});

/** @param {string} board */
export const withoutHues = (board) => board.replace(/[^.]/g, FILLED);

/** @param {Pick<Study, "goal">} study */
export const mostPieces = ({ goal }) => (goal ? MOST_PIECES : HAND_SIZE);

/** @param {Pick<Study, "pieces">} study */
export const chosenPieces = ({ pieces }) => pieces.filter((id) => id !== null);

/** @type {(edition: Edition) => Record<"score" | "combo" | "grace" | "lines", [least: number, most: number]>} */
export const rangesOf = ({ rules }) => ({
  score: [0, 999_999_999],
  combo: [0, 999_999],
  grace: [0, rules.streak_grace ?? 0],
  lines: [1, 1000],
});

/** @type {(study: Study) => VisiblePosition} */
export const positionOf = ({ edition, board, pieces, score, combo, grace }) => ({
  board,
  hand: Array.from({ length: HAND_SIZE }, (_, slot) => pieces[slot] ?? null),
  score,
  streak: combo,
  ...(edition.rules.streak_grace ? { grace: combo && grace } : {}),
});

/** @type {(study: Study, position: VisiblePosition) => Study} */
export const atPosition = (study, { board, hand, score, streak, grace = 0 }) => ({
  ...study,
  board: withoutHues(board),
  pieces: hand.filter((id) => id !== null),
  score: Math.min(score, rangesOf(study.edition).score[1]),
  combo: Math.min(streak, rangesOf(study.edition).combo[1]),
  grace,
});

/** @type {(study: Study) => Setup} */
export function setupOf(study) {
  const { edition, board, lines, gems } = study;
  const kind = study.goal || "fit";
  /** @type {[number, number][]} */
  const squares = gems.map((square) => [Math.floor(square / edition.size), square % edition.size]);
  const goal = kind === "lines" ? { kind, lines } : kind === "collect" ? { kind, squares } : { kind };
  return { board: boardRows(edition, board), pieces: chosenPieces(study), goal };
}

/** @typedef {"empty" | "filled" | "gem"} Paint */

/** @type {(study: Study, square: number) => Paint} */
export const paintAt = ({ board, gems }, square) =>
  gems.includes(square) ? "gem" : board[square] === EMPTY ? "empty" : "filled";

/** @type {(study: Study, squares: number[], paint: Paint) => Study} */
export function painted(study, squares, paint) {
  const board = [...study.board];
  for (const square of squares) board[square] = paint === "empty" ? EMPTY : FILLED;
  const others = study.gems.filter((square) => !squares.includes(square));
  const gems = paint === "gem" ? [...others, ...new Set(squares)].sort((one, other) => one - other) : others;
  return { ...study, board: board.join(""), gems };
}

/** @type {(study: Study, id: string) => Study} Into the first empty slot, if there is one. */
export function withPiece(study, id) {
  const pieces = [...study.pieces];
  const slot = pieces.includes(null) ? pieces.indexOf(null) : pieces.length;
  pieces[slot] = id;
  return slot < mostPieces(study) ? { ...study, pieces } : study;
}

/** @type {(study: Study, slot: number) => Study} The rest of a hand stay in their slots. */
export function withoutPiece(study, slot) {
  const pieces = study.pieces.map((id, index) => (index === slot ? null : id));
  while (pieces.at(-1) === null) pieces.pop();
  return { ...study, pieces: study.goal ? chosenPieces({ pieces }) : pieces };
}

/** @type {(study: Study, goal: Study["goal"]) => Study} */
export const withGoal = (study, goal) => ({
  ...study,
  goal,
  pieces: chosenPieces(study).slice(0, mostPieces({ goal })),
  gems: goal === "collect" ? study.gems : [],
});

/**
 * Keeps the squares that the other board has too, and the pieces whose shapes it deals.
 * @type {(study: Study, edition: Edition, revision: string) => Study}
 */
export function inEdition(study, edition, revision) {
  const [from, to] = [study.edition.size, edition.size];
  /** @type {(square: number) => number[]} */
  const moved = (square) => {
    const [row, col] = [Math.floor(square / from), square % from];
    return row < to && col < to ? [row * to + col] : [];
  };
  const filled = [...study.board].flatMap((mark, square) => (mark === EMPTY ? [] : moved(square)));
  const pieces = chosenPieces(study).flatMap(
    (id) =>
      edition.rules.pieces.find(({ shape }) => `${shape}` === `${study.edition.pieces[id].shape}`)?.id ?? [],
  );
  const blank = { ...emptyStudy(edition, revision), goal: study.goal, lines: study.lines, pieces };
  return painted(painted(inMode(blank, study.mode), filled, "filled"), study.gems.flatMap(moved), "gem");
}
