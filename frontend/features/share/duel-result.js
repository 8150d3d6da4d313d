/** How a challenge between two members stands, in the ending's words. */

import { isolate } from "../../lib/text/formats.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { challengeWords } from "./challenge-result.js";

/** @import {DuelState} from "../../sync/types.js" */
/** @import {Result} from "./challenge-result.js" */

/**
 * @param {DuelState} duel
 * @param {Result} now The game that has just ended, which may not be the one that counts.
 * @returns {{headline?: string, detail?: string, story: string, isWin?: boolean}}
 */
export function duelWords({ rival, isOff, own, theirs }, now) {
  const name = isolate(rival);
  if (theirs) {
    const terms = { ...theirs, ownFirst: own ?? undefined };
    return challengeWords({ target: theirs.score, challenger: rival, terms, ...now });
  }
  // Translators: The other player said no or left the group, so nobody wins.
  if (isOff) return { headline: gettext("Challenge called off"), story: "" };
  const story = gettext("You will see who won here and on Friends.");
  const isLater = own && own.score !== now.score;
  return {
    headline: gettext("Waiting for %(name)s", { name }),
    detail: isLater
      ? ngettext("Your first %(count)s counts.", "Your first %(count)s counts.", own.score)
      : "",
    story,
  };
}
