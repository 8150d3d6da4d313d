/** The run against the player's best in its mode. It claims only what this browser can know. */

import { formatNumber, gettext, ngettext } from "../../text/gettext.js";

/** @import {Mode} from "../../rules/run.js" */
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

/** @type {(mode: Mode, count: number) => string} */
function amount(mode, count) {
  if (mode === "zen") return ngettext("%(count)s calm move in a row", "%(count)s calm moves in a row", count);
  if (mode === "hunt") return gettext("a combo of %(count)s", { count: formatNumber(count) });
  return ngettext("%(count)s point", "%(count)s points", count);
}

/**
 * @param {Standing} standing
 * @param {{mode: Mode, practice: boolean}} run
 * @returns {{headline: string, detail: string}}
 */
export function standingWords({ kind, value, best, beaten }, { mode, practice }) {
  const values = { value: amount(mode, value), best: amount(mode, best) };
  switch (kind) {
    case "none":
      return { headline: gettext("No combo yet"), detail: gettext("Clear a line to start one.") };
    case "first":
      return {
        headline: gettext("Your first best!"),
        detail: gettext("Now you have %(best)s to beat.", values),
      };
    case "new":
      return {
        headline: practice ? gettext("New best, in practice!") : gettext("New best!"),
        detail: beaten
          ? gettext("You made %(value)s. Your old best was %(old)s.", {
              ...values,
              old: formatNumber(beaten),
            })
          : gettext("Now you have %(best)s to beat.", values),
      };
    case "tied":
      return {
        headline: gettext("You tied your best"),
        detail: gettext("You made %(value)s again.", values),
      };
    case "best":
      return {
        headline: gettext("Your best so far"),
        detail: gettext("None of your games has beaten %(best)s.", values),
      };
  }
  const headline = ngettext("%(count)s short of your best", "%(count)s short of your best", best - value);
  if (kind === "undone")
    return { headline, detail: gettext("You reached %(best)s earlier in this game.", values) };
  return {
    headline,
    detail: gettext("You made %(value)s. Your best is %(best)s.", { ...values, best: formatNumber(best) }),
  };
}
