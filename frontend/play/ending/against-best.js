/** The run against the player's best in its mode. It claims only what this browser can know. */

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

/**
 * The scoreboard shows points, but a calm spell or a combo is over by the ending.
 * @param {Mode} mode
 * @param {number} value
 */
function measureWords(mode, value) {
  if (mode === "zen") return ngettext("%(count)s calm move", "%(count)s calm moves", value);
  return mode === "hunt" ? ngettext("Combo of %(count)s", "Combo of %(count)s", value) : "";
}

/**
 * @param {Standing} standing
 * @param {{mode: Mode, practice: boolean}} run
 * @returns {{headline: string, detail: string}} With no headline, "Game over" stands as one.
 */
export function standingWords({ kind, value, best, beaten }, { mode, practice }) {
  const measure = measureWords(mode, value);
  if (mode === "hunt" && value === 0)
    return { headline: gettext("No combo yet"), detail: gettext("Clear a line to start one.") };
  switch (kind) {
    case "none":
      return { headline: measure, detail: "" };
    case "first":
      return { headline: gettext("Your first best!"), detail: measure || gettext("Can you beat it?") };
    case "new": {
      const old = beaten ? gettext("Your old best was %(best)s.", { best: formatNumber(beaten) }) : "";
      const headline = practice ? gettext("New best, in practice!") : gettext("New best!");
      return { headline, detail: measure || old };
    }
    case "tied":
      return { headline: gettext("You tied your best"), detail: measure };
    case "best":
      return { headline: gettext("Your best so far"), detail: measure };
  }
  // Translators: Points, calm moves or the length of a combo, so name no unit.
  const detail = ngettext("%(count)s short of your best", "%(count)s short of your best", best - value);
  return { headline: measure, detail };
}

/** @param {Standing} standing The best itself, which holds whatever a medal or a rival makes of the run. */
export function bestWords({ kind, best, beaten }) {
  if (kind === "none") return "";
  const values = { best: formatNumber(best), old: formatNumber(beaten ?? 0) };
  if (kind === "undone") return gettext("Your best is %(best)s, from earlier in this game.", values);
  return kind === "new" && beaten
    ? gettext("Your best rose from %(old)s to %(best)s.", values)
    : gettext("Your best is %(best)s.", values);
}
