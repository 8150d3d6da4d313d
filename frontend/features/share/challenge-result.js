/** What colours a challenge's result. Each side's first result is the one that stands. */

import { isAssisted } from "../../engine/rules/run.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";

/** @typedef {{score: number, isPractice?: boolean, isAssisted?: boolean}} Result */

/**
 * The one thing that most needs saying, if there is any.
 * @param {number} lead
 * @param {Result} own The game that has just ended.
 * @param {Result | null | undefined} ownFirst
 * @param {Omit<Result, "score">} theirs
 */
export function challengeDetail(lead, own, ownFirst, theirs) {
  if (ownFirst && ownFirst.score !== own.score)
    return ngettext("Your first %(count)s counts.", "Your first %(count)s counts.", ownFirst.score);
  if (lead >= 0 && own.isPractice) return gettext("You had practice.");
  if (lead >= 0 && own.isAssisted) return gettext("You used undo or hints.");
  // Translators: "They" is the friend who sent the challenge. At most five words.
  if (lead <= 0 && theirs.isPractice) return gettext("They had practice.");
  return lead <= 0 && theirs.isAssisted ? gettext("They used undo or hints.") : "";
}

/** @type {(game: import("../../play/game.js").Game) => Required<Result>} */
export const resultNow = ({ run, position }) => ({
  score: position.score,
  isPractice: run.practice,
  isAssisted: isAssisted(run),
});
