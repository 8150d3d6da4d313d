/** A slow, plain second opinion. It is built on rules/ alone, and tries everything. */

import { endingAt, place } from "../../frontend/engine/rules/position.js";
import { legalPlacements } from "../coach/naive.js";

/** The chance by random play, and the fewest moves that solve it: Infinity if none do. */
export function explore(edition, setup, position) {
  const outcome = endingAt(edition, setup, position).outcome;
  if (outcome) return outcome === "solved" ? { chance: 1, fewest: 0 } : { chance: 0, fewest: Infinity };
  const after = legalPlacements(edition, position).map((move) =>
    explore(edition, setup, place(edition, 0, position, move, setup).position),
  );
  return {
    chance: after.reduce((sum, { chance }) => sum + chance, 0) / after.length,
    fewest: 1 + Math.min(...after.map(({ fewest }) => fewest)),
  };
}

/** The outcome of these placements, which must be legal and must not go on after the end. */
export function outcomeOf(edition, setup, start, placements) {
  let position = start;
  for (const placement of placements) {
    if (endingAt(edition, setup, position).outcome) return "over too soon";
    position = place(edition, 0, position, placement, setup)?.position;
    if (!position) return "illegal";
  }
  return endingAt(edition, setup, position).outcome;
}

/** Every solution, each a list of what its moves did. */
export function solutionsFrom(edition, setup, position) {
  const outcome = endingAt(edition, setup, position).outcome;
  if (outcome) return outcome === "solved" ? [[]] : [];
  return legalPlacements(edition, position).flatMap((placement) => {
    const move = place(edition, 0, position, placement, setup);
    return solutionsFrom(edition, setup, move.position).map((rest) => [move, ...rest]);
  });
}
