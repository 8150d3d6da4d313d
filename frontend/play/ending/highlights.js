/** The few figures that tell a run, the rarest first. */

import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {Run} from "../../engine/rules/run.js" */
/** @import {Highlights} from "./run-summary.js" */

const MOST_SHOWN = 4;

/**
 * @param {Pick<Run, "mode" | "position"> & Partial<Run>} run
 * @param {Partial<Highlights>} [highlights] Absent until this browser has the run's log.
 * @returns {[label: string, value: string][]}
 */
export function highlightsOf({ mode, position, setup }, highlights = {}, hasCombos = true) {
  const { mostPoints = 0, mostLines = 0, longestCombo = 0, emptiedBoards = 0 } = highlights;
  /** @type {[isWorthTelling: boolean, label: string, value: string][]} */
  const all = [
    // Translators: Over the number of lines cleared, which chooses the form.
    [true, ngettext("Line", "Lines", position.lines), formatNumber(position.lines)],
    // Translators: Over the number of times that the board was emptied.
    [emptiedBoards > 0, gettext("All clear"), `×${formatNumber(emptiedBoards)}`],
    [mostLines > 0 && mode !== "zen" && !setup, gettext("Best move"), `+${formatNumber(mostPoints)}`],
    [mostLines > 1, gettext("Lines at once"), formatNumber(mostLines)],
    [hasCombos && longestCombo > 1, gettext("Best combo"), formatNumber(longestCombo)],
    // Translators: Over the number of moves made.
    [true, gettext("Moves"), formatNumber(position.placements)],
  ];
  return all
    .filter(([isWorthTelling]) => isWorthTelling)
    .slice(0, MOST_SHOWN)
    .map(([, label, value]) => [label, value]);
}
