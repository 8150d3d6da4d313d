/** The run against the player's best in its mode. It claims only what this browser can know. */

import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {Mode} from "../../engine/rules/run.js" */
/** @import {Notes} from "../../sync/types.js" */
/** @import {RunSummary} from "./run-summary.js" */

/**
 * @typedef {object} Standing
 * @property {"first" | "new" | "tied" | "best" | "undone" | "short" | "none"} kind "best" is level with the best,
 *   where it is not known who got there first. "undone" is short of a best that this same run set.
 * @property {number} value
 * @property {number} best
 * @property {number} [beaten] The best before this run, if it is known.
 */

/**
 * @param {number} value The run's measure.
 * @param {number} best
 * @param {Pick<Notes, "best" | "met">} notes
 * @param {RunSummary["peaks"]} [peaks] Absent until this browser has the run's log.
 * @returns {Standing}
 */
export function standingOf(value, best, { best: raisedTo, met }, peaks) {
  if (best === 0) return { kind: "none", value, best };
  if (value < best) return { kind: raisedTo === best ? "undone" : "short", value, best };
  // The best that was met here may have been this run's own, set on another device.
  const wasAnothers = met && peaks && !peaks.some(({ seq, measure }) => seq < met.seq && measure >= met.best);
  const beaten = wasAnothers ? met.best : undefined;
  if (raisedTo === best) return { kind: beaten === 0 ? "first" : "new", value, best, beaten };
  return { kind: beaten === best ? "tied" : "best", value, best };
}

/** @typedef {Record<"toBeat" | "made" | "madeAgain" | "unbeaten" | "reached", (count: number) => string>} Sentences */

/** @type {Sentences} */
const OF_POINTS = {
  toBeat: (count) =>
    ngettext("Now you have %(count)s point to beat.", "Now you have %(count)s points to beat.", count),
  made: (count) => ngettext("You made %(count)s point.", "You made %(count)s points.", count),
  madeAgain: (count) =>
    ngettext("You made %(count)s point again.", "You made %(count)s points again.", count),
  unbeaten: (count) =>
    ngettext(
      "None of your games has beaten %(count)s point.",
      "None of your games has beaten %(count)s points.",
      count,
    ),
  reached: (count) =>
    ngettext(
      "You reached %(count)s point earlier in this game.",
      "You reached %(count)s points earlier in this game.",
      count,
    ),
};
/** @type {Sentences} */
const OF_CALM = {
  toBeat: (count) =>
    ngettext(
      "Now you have %(count)s calm move in a row to beat.",
      "Now you have %(count)s calm moves in a row to beat.",
      count,
    ),
  made: (count) =>
    ngettext("You made %(count)s calm move in a row.", "You made %(count)s calm moves in a row.", count),
  madeAgain: (count) =>
    ngettext(
      "You made %(count)s calm move in a row again.",
      "You made %(count)s calm moves in a row again.",
      count,
    ),
  unbeaten: (count) =>
    ngettext(
      "None of your games has beaten %(count)s calm move in a row.",
      "None of your games has beaten %(count)s calm moves in a row.",
      count,
    ),
  reached: (count) =>
    ngettext(
      "You reached %(count)s calm move in a row earlier in this game.",
      "You reached %(count)s calm moves in a row earlier in this game.",
      count,
    ),
};
/** @type {Sentences} */
const OF_COMBOS = {
  toBeat: (count) =>
    ngettext(
      "Now you have a combo of %(count)s to beat.",
      "Now you have a combo of %(count)s to beat.",
      count,
    ),
  made: (count) => ngettext("You made a combo of %(count)s.", "You made a combo of %(count)s.", count),
  madeAgain: (count) =>
    ngettext("You made a combo of %(count)s again.", "You made a combo of %(count)s again.", count),
  unbeaten: (count) =>
    ngettext(
      "None of your games has beaten a combo of %(count)s.",
      "None of your games has beaten a combo of %(count)s.",
      count,
    ),
  reached: (count) =>
    ngettext(
      "You reached a combo of %(count)s earlier in this game.",
      "You reached a combo of %(count)s earlier in this game.",
      count,
    ),
};

/** @param {{position: {score: number}}} run One that counts for no best. */
export const unrankedWords = ({ position }) => ({ headline: "", detail: OF_POINTS.made(position.score) });

/**
 * @param {Standing} standing
 * @param {{mode: Mode, practice: boolean}} run
 * @returns {{headline: string, detail: string}}
 */
export function standingWords({ kind, value, best, beaten }, { mode, practice }) {
  const say = mode === "zen" ? OF_CALM : mode === "hunt" ? OF_COMBOS : OF_POINTS;
  switch (kind) {
    case "none":
      return mode === "hunt"
        ? { headline: gettext("No combo yet"), detail: gettext("Clear a line to start one.") }
        : { headline: "", detail: say.made(value) };
    case "first":
      return {
        headline: gettext("Your first best!"),
        detail: say.toBeat(best),
      };
    case "new":
      return {
        headline: practice ? gettext("New best, in practice!") : gettext("New best!"),
        detail: beaten
          ? joinSentences([
              say.made(value),
              gettext("Your old best was %(best)s.", { best: formatNumber(beaten) }),
            ])
          : say.toBeat(best),
      };
    case "tied":
      return {
        headline: gettext("You tied your best"),
        detail: say.madeAgain(value),
      };
    case "best":
      return {
        headline: gettext("Your best so far"),
        detail: say.unbeaten(best),
      };
  }
  // Translators: Points, calm moves or the length of a combo, so name no unit.
  const headline = ngettext("%(count)s short of your best", "%(count)s short of your best", best - value);
  if (kind === "undone") return { headline, detail: say.reached(best) };
  return {
    headline,
    detail: joinSentences([say.made(value), gettext("Your best is %(best)s.", { best: formatNumber(best) })]),
  };
}
