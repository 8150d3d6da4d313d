/** What each level of endless play asks of a puzzle. */

/** @import {Recipe} from "./mining.js" */
/** @typedef {Omit<Recipe, "effort">} Sort */

export const TOP_LEVEL = 19;

/** The chance by random play that level 0 aims for, and how much of it each level keeps. */
const [FIRST_CHANCE, KEPT] = [0.3, 0.6];

/** @type {(kind: Sort["kind"], pieces: number) => Sort} The greedy player solves it. */
const plain = (kind, pieces) => ({ kind, pieces, greedy: true });
/** @type {(kind: Sort["kind"], pieces: number, filled?: Sort["filled"]) => Sort} The greedy player fails. */
const tricky = (kind, pieces, filled) => ({ kind, pieces, filled, greedy: false });

/** @type {Sort["filled"]} Four pieces have too many moves on an open board to grade in time. */
const CROWDED = [44, 70];

const STAGES = [
  { from: 0, sorts: [plain("lines", 1), plain("collect", 1)] },
  { from: 2, sorts: [plain("fit", 2), plain("lines", 2), plain("collect", 2), plain("sweep", 1)] },
  { from: 4, sorts: [tricky("lines", 2), tricky("collect", 2)] },
  { from: 7, sorts: [tricky("fit", 3), tricky("lines", 2), tricky("collect", 2)] },
  { from: 10, sorts: [tricky("fit", 3), tricky("lines", 3), tricky("collect", 3)] },
  { from: 13, sorts: [tricky("lines", 3), tricky("collect", 3), tricky("sweep", 3)] },
  { from: 16, sorts: [tricky("lines", 4, CROWDED), tricky("collect", 4, CROWDED), tricky("sweep", 4)] },
];

/**
 * The chance to aim for, and the sorts of the level's stage and of each before it.
 * @param {number} level
 */
export function levelAt(level) {
  if (!Number.isInteger(level) || level < 0 || level > TOP_LEVEL)
    throw new RangeError(`a level is a whole number from 0 to ${TOP_LEVEL}, not ${level}`);
  // Multiplied out, since `**` may round differently from one browser to the next.
  let chance = FIRST_CHANCE;
  for (let step = 0; step < level; step++) chance *= KEPT;
  const reached = STAGES.filter(({ from }) => from <= level);
  return { chance, stages: reached.map(({ sorts }) => sorts).reverse() };
}
