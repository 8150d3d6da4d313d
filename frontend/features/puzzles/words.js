/** What the puzzle screen says of an outcome and of a dead end. */

import { gettext, ngettext } from "../../lib/text/gettext.js";
import { endingText } from "../../lib/text/words.js";

/** @import {Run} from "../../engine/rules/run.js" */

/**
 * @param {Run} run One that is over.
 * @returns {{headline: string, detail: string, isFirstTry: boolean}}
 */
export function outcomeWords({ outcome, position, practice, hints, undos, restarts }) {
  if (outcome === "solved") {
    const isFirstTry = !practice && hints + undos + restarts === 0;
    const helped = hints > 0 ? gettext("With a hint.") : gettext("You kept at it.");
    const detail = isFirstTry ? gettext("First try, with no hint.") : helped;
    return { headline: gettext("Solved!"), detail, isFirstTry };
  }
  const detail = position.hand.some(Boolean) ? endingText({ position }) : gettext("No piece is left.");
  return { headline: gettext("Not solved."), detail, isFirstTry: false };
}

/** @param {number | null} moves How many to undo to get out of it; 0 if no number will do, null if unknown. */
export function deadEndText(moves) {
  if (moves === null) return gettext("This can no longer be solved. Undo a move, or restart.");
  return moves === 0
    ? gettext("This puzzle has no solution.")
    : ngettext(
        "This can no longer be solved. Undo %(count)s move.",
        "This can no longer be solved. Undo %(count)s moves.",
        moves,
      );
}
