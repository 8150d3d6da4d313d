/** Has the coach go through a run from its end: first for the marks, and then for its accuracy. */

import { runAccuracy } from "../../engine/coach/accuracy.js";
import { judgeHands, rateHands } from "../../engine/coach/coach.js";
import { judgePuzzle } from "../../engine/coach/puzzle-verdict.js";
import { solve } from "../../engine/solver/ask.js";
import { find, setAttributes, setText } from "../../lib/dom.js";
import { formatPercent } from "../../lib/text/formats.js";
import { formatNumber, ngettext } from "../../lib/text/gettext.js";
import { drawChart } from "./chart.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Replica} from "../../sync/replica.js" */
/** @import {Replay} from "./replay.js" */

const HANDS_PER_QUESTION = 12;
const REDRAW_MS = 200;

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
 * @param {Replay} replay
 * @param {() => void} onVerdicts
 */
export async function analyseGame(replica, replay, onVerdicts) {
  const { runHistory } = replay;
  const total = runHistory.handCount;
  let drawnAt = -Infinity;
  // The last two hands decide where the review opens, so they are asked about alone.
  for (let [start, end] = [Math.max(0, total - 2), total]; end > 0; ) {
    for (const [index, verdict] of (
      await judgeHands(replica, handsBetween(runHistory, start, end))
    ).entries())
      runHistory.verdicts[start + index] = verdict;
    if (end === total && !replay.isTouched) replay.show(runHistory.decider?.index ?? replay.index);
    setAttributes(find(".analysis progress"), { max: total, value: total - start });
    setText(
      find(".analysis span"),
      ngettext("Checked %(done)s of %(count)s hand", "Checked %(done)s of %(count)s hands", total, {
        done: formatNumber(total - start),
      }),
    );
    setAttributes(find(".analysis"), { "data-done": start === 0 });
    if (start === 0 || performance.now() - drawnAt > REDRAW_MS) {
      drawChart(find(".timeline"), runHistory);
      onVerdicts();
      drawnAt = performance.now();
    }
    [start, end] = [Math.max(0, start - HANDS_PER_QUESTION), start];
  }
  // A few at a time, so that Try again never waits long for the worker.
  const ratings = [];
  for (let start = 0; start < total; start += HANDS_PER_QUESTION)
    ratings.push(
      ...(await rateHands(
        replica,
        handsBetween(runHistory, start, Math.min(total, start + HANDS_PER_QUESTION)),
      )),
    );
  showAccuracy(runAccuracy(ratings));
}

/**
 * @param {Setup} setup
 * @param {Replay} replay
 * @param {() => void} onVerdicts
 */
export async function analysePuzzle(setup, replay, onVerdicts) {
  const { runHistory, edition } = replay;
  const accuracy = await judgePuzzle(runHistory, setup, (...task) => solve(edition.rules, ...task));
  if (!replay.isTouched) replay.show(runHistory.decider?.index ?? replay.index);
  setText(find(".analysis span"), "");
  setAttributes(find(".analysis"), { "data-done": true, hidden: true });
  drawChart(find(".timeline"), runHistory);
  onVerdicts();
  showAccuracy(accuracy);
}
