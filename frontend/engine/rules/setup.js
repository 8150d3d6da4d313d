/**
 * A run has a start, a source of pieces and a goal. Its setup gives them, and only this module reads that to play it.
 * A plain game has none, and so the empty board, the seed and no goal. The server checks a setup.
 */

import { countEmpty, emptyBoard } from "./board.js";
import { drawHand, HAND_SIZE } from "./deal.js";
import { fairHand } from "./fair-deal.js";
import { thingRules } from "./thing-rules.js";

/** @import {Edition} from "./edition.js" */
/** @import {Position} from "./position.js" */
/** @import {Things} from "./things.js" */

/**
 * @typedef {{kind: "fit"} | {kind: "lines", lines: number} | {kind: "sweep"}
 *   | {kind: "collect", squares: [row: number, col: number][]} | {kind: "gems", gems: number}} Goal
 *
 * @typedef {object} Setup
 * @property {string[]} board
 * @property {string[]} [pieces] Without them, the run's seed deals.
 * @property {Goal} goal
 * @property {string[]} [things] Rows of letters. A goal of gems has them, and no other does.
 * @property {number} [gem_percent] How many in a hundred pieces bring a gem.
 * @property {number} [big_percent] Makes large pieces rarer.
 * @property {{id: string, stars: [two: number, three: number]}} [stage] Which stage it is. It changes no rule.
 *
 * @typedef {"" | "solved" | "failed"} PuzzleOutcome
 */

/** @type {(edition: Edition, setup: Setup | null) => Pick<Position, "board" | "targets" | "things">} */
export const startOf = (edition, setup) =>
  setup
    ? {
        board: setup.board.join(""),
        targets: targetsOf(setup),
        ...(setup.things && thingRules.read(setup.things)),
      }
    : { board: emptyBoard(edition), targets: [] };

/** @param {Setup | null} setup The pieces that a player may know in advance, or null where the seed deals. */
export const listedPieces = (setup) => setup?.pieces ?? null;

/** @param {Setup | null} setup */
export const goalOf = (setup) => setup?.goal ?? null;

/** @param {{setup?: Setup | null}} run Or its summary. Without one, it goes on until no piece fits. */
export const hasGoal = (run) => Boolean(run.setup);

/**
 * The last hand of a list may be short, and those after it are empty.
 * @type {(edition: Edition, seed: number, setup: Setup | null, drawn: number, score: number, board: string,
 *   things?: Things) => Position["hand"]}
 */
export function handAfter(edition, seed, setup, drawn, score, board, things) {
  if (things) return thingRules.hand(edition, seed, setup, drawn, score, board, things);
  const listed = listedPieces(setup);
  if (!listed) return (edition.rules.fair_deal ? fairHand : drawHand)(edition, seed, drawn, score, board);
  return Array.from({ length: HAND_SIZE }, (_, slot) => listed[drawn + slot] ?? null);
}

/**
 * The board indexes to collect, rising.
 * @param {Setup} setup
 */
export const targetsOf = ({ board, goal }) =>
  goal.kind === "collect"
    ? [...new Set(goal.squares.map(([row, col]) => row * board.length + col))].sort((a, b) => a - b)
    : [];

/**
 * Only a placement can meet a goal, so a sweep may start on an empty board.
 * @param {Setup} setup
 * @param {Position} position
 */
export function meetsGoal({ pieces, goal }, { board, lines, placements, targets, things }) {
  if (goal.kind === "gems") return (things?.collected ?? 0) >= goal.gems;
  if (goal.kind === "fit") return placements === pieces?.length;
  if (goal.kind === "lines") return lines >= goal.lines;
  return goal.kind === "sweep" ? placements > 0 && countEmpty(board) === board.length : targets.length === 0;
}

/**
 * The ids of the pieces not dealt yet. The seed shows none.
 * @param {{setup: Setup | null, position: Position}} run
 */
export const piecesToCome = ({ setup, position }) => listedPieces(setup)?.slice(position.drawn) ?? [];

/**
 * The same for setups that play alike: hues, and the order of the squares to collect, do not count.
 * @param {Setup | null} [setup]
 */
export const setupKey = (setup) => {
  if (!setup) return "";
  const { board, pieces, goal, things, gem_percent, big_percent, stage } = setup;
  const squares = board.join("").replace(/[^.]/g, "#");
  const aim =
    goal.kind === "gems"
      ? [goal.gems, things, gem_percent, big_percent, stage?.id, stage?.stars]
      : targetsOf(setup);
  return `${squares} ${pieces} ${goal.kind} ${goal.kind === "lines" ? goal.lines : aim}`;
};
