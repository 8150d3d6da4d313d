/** Who won a challenge, and by how much. */

import { formatNumber, gettext, ngettext } from "../../text/gettext.js";
import { isolate, joinSentences } from "../formats.js";

/**
 * @param {{score: number, target: number, challenger: string, isPractice: boolean, isAssisted: boolean}} result
 * @returns {{headline: string, detail: string}}
 */
export function challengeWords({ score, target, challenger, isPractice, isAssisted }) {
  const name = isolate(challenger);
  const values = { name, yours: formatNumber(score), theirs: formatNumber(target) };
  const scores = challenger
    ? gettext("You scored %(yours)s, and %(name)s scored %(theirs)s.", values)
    : gettext("You scored %(yours)s, and your friend scored %(theirs)s.", values);
  const caveat = isPractice
    ? gettext("This was not your first try.")
    : isAssisted && gettext("You used undo or hints.");
  const detail = caveat && score >= target ? joinSentences([scores, caveat]) : scores;
  const gap = Math.abs(score - target);
  if (gap === 0) return { headline: gettext("It’s a tie!"), detail };
  if (score > target)
    // Translators: Points.
    return { headline: ngettext("You win by %(count)s!", "You win by %(count)s!", gap), detail };
  const headline = challenger
    ? // Translators: Points.
      ngettext("%(name)s wins by %(count)s", "%(name)s wins by %(count)s", gap, { name })
    : // Translators: Points.
      ngettext("Your friend wins by %(count)s", "Your friend wins by %(count)s", gap);
  return { headline, detail };
}
