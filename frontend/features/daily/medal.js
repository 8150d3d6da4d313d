/** The medal that a daily game earns. It is in the first bundle, so an ending names it with no network at all. */

import { gettext } from "../../lib/text/gettext.js";

/**
 * 0 for no medal, up to 3 for gold.
 * @param {number[]} marks
 * @param {number} score
 */
export const medalsAt = (marks, score) => marks.filter((mark) => score >= mark).length;

/** @param {number} won */
export const medalName = (won) =>
  ["", gettext("Bronze medal"), gettext("Silver medal"), gettext("Gold medal")][won];

/**
 * Only the first ending counts, and after an undo only the server knows which that was.
 * @param {import("../../play/game.js").Game["run"]} run
 */
export const isFirstEnding = ({ undos, restarts }) => undos + restarts === 0;

/** @type {NonNullable<import("../../play/types.js").Kind["ending"]>} */
export const medalEnding = ({ run, extras }) =>
  extras?.daily && isFirstEnding(run)
    ? { headline: medalName(medalsAt(extras.daily.marks, run.position.score)) }
    : {};
