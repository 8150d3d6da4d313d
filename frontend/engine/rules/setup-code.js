/**
 * A setup and its revision as one text that fits in an address. docs/programming/formats.md gives the format,
 * and game/puzzles/codes.py is the server's copy.
 */

/** @import {EditionSpec} from "./edition.js" */
/** @import {Goal, Setup} from "./setup.js" */

const BASE = 36;
const CHECK_DIGITS = 4;
const LARGEST_CHECK = 1_679_609;
const FORMAT =
  /^([0-9a-f]{16})-([a-zA-Z1-9_]{1,256})-((?:[0-9a-z]{2}){1,30})-(f|s|l[0-9a-z]{2}|c(?:[0-9a-z]{2}){1,256})-([0-9a-z]{4})$/;

/** @param {number[]} numbers */
const pairsOf = (numbers) => numbers.map((number) => number.toString(BASE).padStart(2, "0")).join("");

/** @param {string} pairs */
const numbersIn = (pairs) => (pairs.match(/../g) ?? []).map((pair) => Number.parseInt(pair, BASE));

/** @param {string} text */
const checkOf = (text) =>
  [...text]
    .reduce((sum, mark) => (sum * 131 + mark.charCodeAt(0)) % LARGEST_CHECK, 0)
    .toString(BASE)
    .padStart(CHECK_DIGITS, "0");

/** @param {Setup} setup */
function goalText({ board, goal }) {
  if (goal.kind === "lines") return `l${pairsOf([goal.lines])}`;
  if (goal.kind === "collect")
    return `c${pairsOf(goal.squares.map(([row, col]) => row * board.length + col))}`;
  return goal.kind[0];
}

/** @type {(text: string, size: number) => Goal} */
function goalIn(text, size) {
  const numbers = numbersIn(text.slice(1));
  if (text[0] === "l") return { kind: "lines", lines: numbers[0] };
  if (text[0] === "c")
    return { kind: "collect", squares: numbers.map((index) => [Math.floor(index / size), index % size]) };
  return { kind: text === "f" ? "fit" : "sweep" };
}

/**
 * @param {string} revision
 * @param {EditionSpec} rules
 * @param {Setup} setup
 */
export function encodeSetup(revision, rules, setup) {
  if (!setup.pieces) throw new RangeError("Only a setup that lists its pieces has a code.");
  const board = setup.board
    .join("")
    .replace(/\.{1,9}/g, (gap) => `${gap.length}`)
    .replace(/([a-z])\1/g, (pair) => pair[0].toUpperCase())
    .replaceAll("#", "_");
  const pieces = pairsOf(setup.pieces.map((piece) => rules.pieces.findIndex(({ id }) => id === piece)));
  const text = [revision, board, pieces, goalText(setup)].join("-");
  return `${text}-${checkOf(text)}`;
}

/**
 * All that a code says without its edition.
 * @param {string} code
 * @returns {{revision: string, board: string[], pieces: number[], goal: Goal} | null} Null if it is damaged.
 */
export function readCode(code) {
  const [, revision, packed, pieces, goal, check] = FORMAT.exec(code) ?? [];
  if (!check || check !== checkOf(code.slice(0, -CHECK_DIGITS - 1))) return null;
  const squares = packed
    .replace(/[1-9]/g, (gap) => ".".repeat(Number(gap)))
    .replace(/[A-Z]/g, (hue) => hue.toLowerCase().repeat(2))
    .replaceAll("_", "#");
  const size = Math.sqrt(squares.length);
  if (!Number.isInteger(size)) return null;
  const board = Array.from({ length: size }, (_, row) => squares.slice(row * size, (row + 1) * size));
  return { revision, board, pieces: numbersIn(pieces), goal: goalIn(goal, size) };
}

/**
 * @param {EditionSpec} rules Those of the code's revision.
 * @param {string} code
 * @returns {Setup | null} Null if it is damaged, or not of these rules. The server checks the rest.
 */
export function decodeSetup(rules, code) {
  const read = readCode(code);
  if (!read || read.board.length !== rules.size || read.pieces.some((index) => !rules.pieces[index]))
    return null;
  return { board: read.board, pieces: read.pieces.map((index) => rules.pieces[index].id), goal: read.goal };
}
