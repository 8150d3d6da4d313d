/** What the stages are tuned to. */

export const [FEWEST_MOVES, MOST_MOVES] = [15, 60];
export const COACH_WINS = 0.9;

/** How much easier than the trend each place in a world is. The fifth and the last are hard, and then it eases. */
const RHYTHM = [0.12, 0.08, 0.03, -0.02, -0.09, 0.07, 0.03, 0, -0.05, -0.11];
const EASIEST = 0.96;

/** @type {(index: number, count: number, place: number) => number} The share of games that the casual player should win. */
export function winsWanted(index, count, place) {
  const along = index / Math.max(1, count - 1);
  const trend = EASIEST - 0.6 * along ** 1.3;
  return Math.min(EASIEST, trend + RHYTHM[place % RHYTHM.length] * (0.5 + along / 2));
}

/** @param {number} wanted How far from it a stage may be. Near certainty, a few points are a large difference. */
export const leewayAt = (wanted) => (wanted > 0.9 ? 0.04 : 0.08);

/** @type {(index: number, count: number) => number} The casual player's median win, which grows along the trail. */
export const movesWanted = (index, count) => 20 + (14 * index) / Math.max(1, count - 1);
