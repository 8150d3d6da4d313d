/** What a challenge asks, and who won it. Each side's first result is the one that stands. */

import { isolate, joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {Extras} from "../../sync/types.js" */
/** @typedef {{target: number, challenger: string, terms: Required<Extras>["terms"]}} Challenge */
/** @typedef {{score: number, isPractice?: boolean, isAssisted?: boolean}} Result */

/** @param {Omit<Result, "score">} result */
const howTheyMadeIt = ({ isPractice, isAssisted }) =>
  isPractice
    ? gettext("This was not your friend’s first try.")
    : isAssisted && gettext("Your friend used undo or hints.");

/** @param {Result} result */
const howYouMadeIt = ({ isPractice, isAssisted }) =>
  isPractice ? gettext("This was not your first try.") : isAssisted && gettext("You used undo or hints.");

/** @param {Result} result As `howTheyMadeIt`, in the few words that the ending's card has. */
const theirHelp = ({ isPractice, isAssisted }) =>
  // Translators: "They" is the friend who sent the challenge. At most five words.
  isPractice ? gettext("They had practice.") : isAssisted && gettext("They used undo or hints.");

/** @param {Result} result */
const yourHelp = (result) => (result.isPractice ? gettext("You had practice.") : howYouMadeIt(result));

/** @param {Challenge} challenge */
export function dareWords({ target, challenger, terms }) {
  const values = { name: isolate(challenger), score: formatNumber(target) };
  const dare = challenger
    ? // Translators: The named player dares the reader to beat their score.
      gettext("%(name)s: beat my %(score)s in this game.", values)
    : gettext("Beat my %(score)s in this game.", values);
  // As short as in the link's title, since a small phone has one line for it.
  const how = terms.isPractice ? gettext("Practice") : terms.isAssisted && gettext("With undo or hints");
  return how ? `${dare} · ${how}` : dare;
}

/**
 * @param {Challenge & Result} now The challenge, and the player's own game as it has just ended.
 * @returns {{headline: string, detail: string, story: string, isWin: boolean}} The story is the whole of the detail.
 */
export function challengeWords({ target, challenger, terms = {}, ...own }) {
  const [yours, theirs] = [terms.ownFirst ?? own, terms.first ?? { ...terms, score: target }];
  const name = isolate(challenger);
  const values = { name, yours: formatNumber(yours.score), theirs: formatNumber(theirs.score) };
  const lead = yours.score - theirs.score;
  const later = [
    own.score !== yours.score && yourLaterScore(own),
    target !== theirs.score && theirLaterScore({ ...terms, score: target }),
  ];
  // Translators: In a challenge, what each side scored on their first try decides who wins.
  const firstStand = later.some(Boolean) && gettext("First results stand.");
  const story = joinSentences([
    challenger
      ? gettext("You scored %(yours)s, and %(name)s scored %(theirs)s.", values)
      : gettext("You scored %(yours)s, and your friend scored %(theirs)s.", values),
    lead >= 0 && howYouMadeIt(yours),
    lead <= 0 && howTheyMadeIt(theirs),
    ...later,
    firstStand,
  ]);
  // Translators: The player's score, and then their friend's.
  const scores = gettext("%(yours)s against %(theirs)s", values);
  // A score on show that is not the one that counts needs explaining most.
  const detail =
    (own.score !== yours.score && firstStand) ||
    (lead >= 0 && yourHelp(yours)) ||
    (lead <= 0 && theirHelp(theirs)) ||
    firstStand ||
    scores;
  return {
    headline: verdict(lead, challenger && name),
    detail,
    story,
    isWin: lead > 0 && own.score === yours.score,
  };
}

/** @param {Result} result */
function yourLaterScore({ score, isPractice }) {
  const values = { score: formatNumber(score) };
  return isPractice
    ? gettext("You later scored %(score)s in practice.", values)
    : gettext("You later scored %(score)s with undo or hints.", values);
}

/** @param {Result} result */
function theirLaterScore({ score, isPractice }) {
  const values = { score: formatNumber(score) };
  return isPractice
    ? gettext("Your friend later scored %(score)s in practice.", values)
    : gettext("Your friend later scored %(score)s with undo or hints.", values);
}

/**
 * @param {number} lead
 * @param {string} name
 */
function verdict(lead, name) {
  if (lead === 0) return gettext("It’s a tie!");
  // Translators: Points.
  if (lead > 0) return ngettext("You win by %(count)s!", "You win by %(count)s!", lead);
  return name
    ? // Translators: Points.
      ngettext("%(name)s wins by %(count)s", "%(name)s wins by %(count)s", -lead, { name })
    : // Translators: Points.
      ngettext("Your friend wins by %(count)s", "Your friend wins by %(count)s", -lead);
}
