/** Opens a setup as a puzzle, from any page and with no need of the server. */

import { encodeSetup } from "../engine/rules/setup-code.js";
import { runOnSetup } from "../sync/resume.js";
import { RunStore } from "../sync/run-store.js";
import { SITE_PATH, storage } from "./site.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Position} from "../engine/rules/position.js" */
/** @import {Setup} from "../engine/rules/setup.js" */
/** @import {PuzzleAbout} from "../sync/types.js" */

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

/**
 * Goes to the game page, on this setup.
 * @param {{summary: {revision: string}, edition: Pick<Edition, "rules">}} source A run on the setup's rules.
 * @param {Setup} setup
 * @param {PuzzleAbout} about
 */
export function openPuzzle({ summary, edition }, setup, about = { source: "own" }) {
  const store = new RunStore(storage);
  const replica = runOnSetup(store, { revision: summary.revision, rules: edition.rules }, setup);
  replica.touched = store.correctTimes();
  store.save(replica);
  store.note(replica.id, { puzzle: about });
  // Where storage is blocked the run would not outlive this page, but a link holds the whole setup.
  const address = store.isDurable(replica)
    ? `${SITE_PATH}runs/${replica.id}/`
    : puzzleAddress(summary.revision, edition.rules, setup);
  location.assign(address + AGAIN);
}
