/** Has the coach go through a run from its end, for its marks and its accuracy. */

import { judgeHands } from "../../engine/coach/coach.js";
import { judgePuzzle } from "../../engine/coach/puzzle-verdict.js";
import { solve } from "../../engine/solver/ask.js";
import { find, setAttributes, setText } from "../../lib/dom.js";
import { formatPercent } from "../../lib/text/formats.js";
import { formatNumber, ngettext } from "../../lib/text/gettext.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Replica} from "../../sync/replica.js" */
/** @import {Replay} from "./replay.js" */

const HANDS_PER_QUESTION = 12;
const REDRAW_MS = 1000;

/** @type {(runHistory: RunHistory, start: number, end: number) => RunHistory["positions"][]} */
const handsBetween = (runHistory, start, end) =>
  Array.from({ length: end - start }, (_, index) => runHistory.positionsOf(start + index));

/** @param {number | null} accuracy Null if nothing that the player did can be rated. */
export function showAccuracy(accuracy) {
  setText(find(".accuracy b"), accuracy === null ? "–" : formatPercent(accuracy / 100));
  setAttributes(find(".accuracy"), { "data-accuracy": accuracy ?? "" });
}

/**
 * @param {Replica} replica
 * @param {RunHistory} runHistory
 * @param {() => void} onVerdicts
 */
export async function analyseGame(replica, runHistory, onVerdicts) {
  const { verdicts, handCount: total } = runHistory;
  let drawnAt = performance.now();
  // A hand that ended the run is the costliest, so the last two are asked about alone and may be shown at once.
  for (let [start, end] = [Math.max(0, total - 2), total]; end > 0; ) {
    for (const [index, verdict] of (
      await judgeHands(replica, handsBetween(runHistory, start, end))
    ).entries())
      verdicts[start + index] = verdict;
    setAttributes(find(".analysis progress"), { max: total, value: total - start });
    setText(
      find(".analysis span"),
      ngettext("Checked %(done)s of %(count)s hand", "Checked %(done)s of %(count)s hands", total, {
        done: formatNumber(total - start),
      }),
    );
    const isDecided = end === total && Boolean(runHistory.decider?.better.length);
    if (start === 0 || isDecided || performance.now() - drawnAt > REDRAW_MS) {
      onVerdicts();
      drawnAt = performance.now();
    }
    [start, end] = [Math.max(0, start - HANDS_PER_QUESTION), start];
  }
  finish(runHistory.accuracy);
}

/**
 * @param {Setup} setup
 * @param {Replay} replay
 * @param {() => void} onVerdicts
 */
export async function analysePuzzle(setup, { runHistory, edition }, onVerdicts) {
  const accuracy = await judgePuzzle(runHistory, setup, (...task) => solve(edition.rules, ...task));
  onVerdicts();
  finish(accuracy);
}

/** @param {number | null} accuracy */
function finish(accuracy) {
  setAttributes(find(".analysis"), { "data-done": true, hidden: true });
  showAccuracy(accuracy);
}
