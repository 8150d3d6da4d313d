/** For positions of a greedy model player: the gestures that enter one on the study board, and the time of its answer. */

import { plansFor } from "../../frontend/engine/study/plans.js";
import { PLANNERS } from "../coach/planners.js";
import { positionsMet } from "../coach/players.js";

const POSITIONS = 100;

/** A player who drags only in straight lines, each time along the one that fills most. */
function strokesFor(board, size) {
  const left = new Set([...board].flatMap((mark, square) => (mark === "." ? [] : square)));
  const along = (square, step) =>
    board[square] && board[square] !== "."
      ? [square, ...(step === 1 && (square + 1) % size === 0 ? [] : along(square + step, step))]
      : [];
  let strokes = 0;
  for (; left.size > 0; strokes++) {
    const lines = [...left].flatMap((square) =>
      [1, size].map((step) => along(square, step).filter((each) => left.has(each))),
    );
    for (const square of lines.sort((one, other) => other.length - one.length)[0]) left.delete(square);
  }
  return strokes;
}

function spread(values) {
  const sorted = values.toSorted((one, other) => one - other);
  return [0.5, 0.9].map((share) => Math.round(sorted[Math.floor(share * sorted.length)])).join(" / ");
}

console.log("Median / 90th percentile");
for (const [id, planner] of Object.entries(PLANNERS)) {
  const positions = positionsMet(planner, "greedy", 3 * POSITIONS).filter(({ hand }) => hand.every(Boolean));
  const times = positions.map((position) => {
    const start = performance.now();
    plansFor(planner, position);
    return performance.now() - start;
  });
  const squares = positions.map(({ board }) => board.replaceAll(".", "").length);
  const gestures = positions.map(({ board }) => strokesFor(board, planner.edition.size) + 3);
  console.log(`${id}: ${spread(squares)} squares, ${spread(gestures)} gestures, ${spread(times)} ms`);
}
