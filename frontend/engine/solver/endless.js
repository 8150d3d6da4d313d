/** Puzzles for endless play. Work is counted in moves, not time, so a seed gives the same puzzle on any device. */

import { roll } from "../rules/deal.js";
import { levelAt } from "./levels.js";
import { minePuzzles } from "./mining.js";
import { Dice } from "./model-play.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Puzzle} from "./mining.js" */

/** In moves tried: for one sort of puzzle, and for one candidate. */
const [BUDGET, EFFORT] = [700_000, 150_000];
/** By what factor a puzzle may miss its level's chance: while the first sort is tried, the second, and so on. */
const NEAR_ENOUGH = [1.25, 1.5, 2.5, 5];

/** @type {(edition: Edition, level: number, seed: number) => Puzzle} */
export function makePuzzle(edition, level, seed) {
  const { chance, stages } = levelAt(level);
  const dice = new Dice(roll(seed, level));
  // Two sorts of each stage, from the level's own down to the easiest.
  const sorts = stages.flatMap((stage) => dice.shuffled(stage).slice(0, 2));
  let [best, nearest] = [/** @type {Puzzle | null} */ (null), Infinity];
  for (const [tried, sort] of sorts.entries()) {
    const nearEnough = NEAR_ENOUGH[tried] ?? Infinity;
    if (best && nearest <= nearEnough) break;
    for (const puzzle of minePuzzles(edition, { ...sort, effort: EFFORT }, dice, { left: BUDGET })) {
      const miss = Math.max(puzzle.grade.chance / chance, chance / puzzle.grade.chance);
      if (miss < nearest) [best, nearest] = [puzzle, miss];
      if (nearest <= nearEnough) break;
    }
  }
  if (!best) throw new Error(`no puzzle was found in the edition ${edition.id}`);
  return best;
}
