/** The addresses of puzzles, and the puzzle that a lost hand makes. */

import { encodeSetup } from "../engine/rules/setup-code.js";
import { SITE_PATH } from "./site.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Position} from "../engine/rules/position.js" */
/** @import {Setup} from "../engine/rules/setup.js" */

/** On an address, this has a puzzle that was played before start again. */
export const AGAIN = "#again";

/** @param {string} code */
export const addressOfCode = (code) => `${SITE_PATH}puzzles/shared/${code}/`;

/** @type {(...puzzle: Parameters<typeof encodeSetup>) => string} */
export const puzzleAddress = (revision, rules, setup) => addressOfCode(encodeSetup(revision, rules, setup));

/**
 * The puzzle of fitting what is left of a position's hand.
 * @param {Pick<Edition, "size">} edition
 * @param {Pick<Position, "board" | "hand">} position
 * @returns {Setup}
 */
export const wayOutSetup = ({ size }, { board, hand }) => ({
  board: Array.from({ length: size }, (_, row) => board.slice(row * size, (row + 1) * size)),
  pieces: hand.flatMap((id) => id ?? []),
  goal: { kind: "fit" },
});
