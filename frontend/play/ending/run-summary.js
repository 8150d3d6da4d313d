/** What a run's log says about it, so that every device tells the same ending. */

import { countEmpty } from "../../engine/rules/board.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { place, startingPosition } from "../../engine/rules/position.js";
import { modeMeasure } from "../../engine/rules/record.js";

/** @import {Logged} from "../../engine/coach/run-history.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Run} from "../../engine/rules/run.js" */

/**
 * @typedef {object} Highlights Of the moves that stand: none that was undone, or came before a restart.
 * @property {number} measure The highest value of the mode's measure.
 * @property {number} mostPoints
 * @property {number} mostLines
 * @property {number} longestCombo
 * @property {number} emptiedBoards
 *
 * @typedef {object} RunSummary
 * @property {Highlights} highlights
 * @property {Position[]} hand As `lastHand` gives it.
 * @property {{seq: number, measure: number}[]} peaks Each time that the measure reached a new height, undone or not.
 */

/** @type {Highlights} */
const NOTHING_YET = { measure: 0, mostPoints: 0, mostLines: 0, longestCombo: 0, emptiedBoards: 0 };

/**
 * @param {Edition} edition
 * @param {Pick<Run, "mode" | "seed"> & Partial<Run>} run
 * @param {Logged[]} log
 * @returns {RunSummary}
 */
export function summarise(edition, { mode, seed, setup }, log) {
  const steps = [
    { position: startingPosition(edition, seed, setup), highlights: NOTHING_YET, placement: "" },
  ];
  /** @type {RunSummary["peaks"]} */
  const peaks = [];
  let made = 0;
  for (const { seq, op, slot = 0, row = 0, col = 0 } of log) {
    if (op === "undo") made--;
    else if (op === "redo") made++;
    else if (op === "restart") [made, steps.length] = [0, 1];
    if (op !== "place") continue;
    const [{ position: before, highlights: held }, placement] = [steps[made++], `${[slot, row, col]}`];
    // Making an undone move again keeps the rest for Redo.
    if (steps[made]?.placement === placement) continue;
    const outcome = place(edition, seed, before, [slot, row, col], setup);
    if (!outcome) throw new Error(`command ${seq} of the log is illegal`);
    const { position, points, cleared } = outcome;
    const measure = modeMeasure({ mode, position });
    const highlights = {
      measure: Math.max(held.measure, measure),
      mostPoints: Math.max(held.mostPoints, points),
      mostLines: Math.max(held.mostLines, cleared.length),
      longestCombo: Math.max(held.longestCombo, position.streak),
      emptiedBoards: held.emptiedBoards + Number(countEmpty(position.board) === position.board.length),
    };
    steps.splice(made, Infinity, { position, highlights, placement });
    if (measure > (peaks.at(-1)?.measure ?? 0)) peaks.push({ seq, measure });
  }
  const hand = steps.slice(made - (made % HAND_SIZE), made + 1).map(({ position }) => position);
  return { highlights: steps[made].highlights, hand, peaks };
}

/**
 * The position when the last hand was dealt, and after each of its moves. It needs no log.
 * @param {Edition} edition
 * @param {Run} run
 * @returns {Position[]} Empty if the hand began before the moves that the run keeps.
 */
export function lastHand(edition, { base, line, cursor, seed, position }) {
  const positions = [base];
  for (const placement of line.slice(0, cursor))
    positions.push(place(edition, seed, positions[positions.length - 1], placement)?.position ?? position);
  const wanted = (position.placements % HAND_SIZE) + 1;
  return positions.length < wanted ? [] : positions.slice(-wanted);
}
