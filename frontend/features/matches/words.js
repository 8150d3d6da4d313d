/** What a match says: as it begins, after each move and at its ending. */

import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {turningPoint} from "./course.js" */

/**
 * @param {string} name Empty for one of the player's own games.
 * @param {number} hands
 */
export const openingWords = (name, hands) =>
  joinSentences([
    name
      ? gettext("You against %(name)s, same pieces.", { name })
      : gettext("You against your earlier game, same pieces."),
    // Translators: A hand is three pieces.
    ngettext("Most points in %(count)s hand wins.", "Most points in %(count)s hands wins.", hands),
  ]);

/** @param {number} left With the one being played. */
export const handsLeftWords = (left) =>
  // Translators: A hand is three pieces. Very short, as is the next.
  left === 1 ? gettext("Last hand") : ngettext("%(count)s hand left", "%(count)s hands left", left);

/** @param {number} lead */
export function leadWords(lead) {
  if (lead === 0) return gettext("The scores are level.");
  return lead > 0
    ? ngettext("You are %(count)s point ahead.", "You are %(count)s points ahead.", lead)
    : ngettext("You are %(count)s point behind.", "You are %(count)s points behind.", -lead);
}

/**
 * The rival has no move left, and the player has.
 * @param {{isStuck: boolean, score: number}} rival
 * @param {number} lead
 */
export const stoppedWords = ({ isStuck, score }, lead) =>
  joinSentences([
    isStuck ? gettext("Your rival is out of room.") : gettext("Your rival stopped here."),
    lead > 0
      ? gettext("Finish the match to win.")
      : gettext("Pass %(score)s to win.", { score: formatNumber(score) }),
  ]);

/**
 * @param {ReturnType<typeof turningPoint>} turn
 * @param {number} lead At the end.
 */
export function turnWords({ hand, why }, lead) {
  const values = { number: formatNumber(hand) };
  // Translators: Beside two boards. A hand is three pieces. At most five words, as are the next three.
  if (why === "stuck") return gettext("Hand %(number)s: out of room", values);
  if (why === "swing") return gettext("Hand %(number)s mattered most", values);
  return lead > 0
    ? gettext("Hand %(number)s: you went ahead", values)
    : gettext("Hand %(number)s: you fell behind", values);
}

/** @param {{after: number, change: number, before: number | null, counted: boolean}} rating */
export function ratingWords({ before, after, change, counted }) {
  const rating = formatNumber(after);
  if (!counted) return gettext("Your rating stays the same.");
  if (before === null) return gettext("Your first rating: %(rating)s", { rating });
  const signed = `\u2066${change < 0 ? "−" : "+"}${formatNumber(Math.abs(change))}\u2069`;
  // Translators: The player's rating after a match, and how much it changed, such as +45.
  return gettext("Rating %(rating)s (%(change)s)", { rating, change: signed });
}
