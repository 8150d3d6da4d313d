/** Score, or else empty space, and danger along a run. However long the run, it is drawn in a few hundred columns. */

import { countEmpty } from "../../engine/rules/board.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { find, setAttributes } from "../../lib/dom.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */

/** The chart's own units, as in its template. */
const [WIDTH, HEIGHT] = [300, 100];

/**
 * @param {HTMLElement} timeline
 * @param {RunHistory} runHistory
 */
export function drawChart(timeline, { positions, verdicts, costliest, hasScore }) {
  const last = Math.max(1, positions.length - 1);
  const highest = Math.max(1, positions[positions.length - 1].score);
  const heights = positions.map(({ score, board }) =>
    hasScore ? score / highest : countEmpty(board) / board.length,
  );
  const xOf = (/** @type {number} */ index) => Math.round((WIDTH * index) / last);
  const curve = new Map(heights.map((height, index) => [xOf(index), HEIGHT * (1 - height)]));
  setAttributes(find(".score-line", timeline), { points: [...curve].join(" ") });

  /** @type {Map<number, number>} */
  const dangers = new Map();
  for (const [hand, verdict] of verdicts.entries()) {
    const x = xOf((hand + 1) * HAND_SIZE);
    if (verdict?.danger) dangers.set(x, Math.max(verdict.danger, dangers.get(x) ?? 0));
  }
  // A danger of one in a hundred matters, so heights go by the square root.
  const bars = [...dangers].map(
    ([x, danger]) => `M${x} ${HEIGHT}v${(-HEIGHT * Math.sqrt(danger)).toFixed(1)}`,
  );
  const thickness = Math.max(1, Math.min(8, xOf(HAND_SIZE) * 0.6));
  setAttributes(find(".danger-bars", timeline), { d: bars.join(""), "stroke-width": thickness });
  const dots = new Set(costliest.map(({ index }) => `M${xOf(index)} 4h0`));
  setAttributes(find(".mark-dots", timeline), { d: [...dots].join("") });
}
