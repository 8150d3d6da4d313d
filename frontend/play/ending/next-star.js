/** Of the stars that are left, the one that this run came nearest. */

import { CLEAN_RUNS_FOR_STAR, starScores } from "../../engine/rules/record.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {PlayerRecord} from "../../engine/rules/record.js" */
/** @import {Run} from "../../engine/rules/run.js" */
/** @typedef {{star: string, nearness: number, advice: string}} NextStar Nearness is from 0 to 1. */

/** A star that takes one good move has no count. It is taken to be half way for whoever can clear a line. */
const ONE_MOVE_AWAY = 0.5;

/**
 * @param {Edition} edition
 * @param {Pick<PlayerRecord, "stars" | "clean">} record
 * @param {Pick<Run, "mode" | "position">} run
 * @returns {NextStar | undefined} Nothing once all are earned.
 */
export function nextStar(edition, { stars, clean }, { mode, position: { score, lines } }) {
  const goals = starScores(edition);
  /** @type {(star: "score-300" | "score-600") => NextStar} */
  const scoring = (star) => ({
    star,
    nearness: score / goals[star],
    advice:
      mode === "zen"
        ? gettext("Keep one game going for longer.")
        : ngettext("You were %(count)s point away.", "You were %(count)s points away.", goals[star] - score),
  });
  /** @type {NextStar[]} */
  const all = [
    { star: "first-line", nearness: 1, advice: gettext("Fill a row or a column.") },
    {
      star: "ten-lines",
      nearness: lines / 10,
      advice: ngettext("You were %(count)s line away.", "You were %(count)s lines away.", 10 - lines),
    },
    scoring("score-300"),
    scoring("score-600"),
    { star: "double", nearness: ONE_MOVE_AWAY, advice: gettext("Clear two lines with one piece.") },
    { star: "cross", nearness: ONE_MOVE_AWAY, advice: gettext("Clear a row and a column with one piece.") },
    {
      star: "three-runs",
      nearness: clean.length / CLEAN_RUNS_FOR_STAR,
      advice: ngettext(
        "You need %(count)s more game of %(points)s points, with no undo or hints.",
        "You need %(count)s more games of %(points)s points, with no undo or hints.",
        CLEAN_RUNS_FOR_STAR - clean.length,
        { points: formatNumber(goals["three-runs"]) },
      ),
    },
  ];
  return all
    .filter(({ star }) => !stars.includes(star))
    .sort((one, other) => other.nearness - one.nearness)[0];
}
