/** How each moment sounds and feels. */

/** @import {Moment, MomentKind} from "../../board/moment.js" */

/**
 * @typedef {object} Cue
 * @property {(number | number[])[]} tune Notes and chords, as steps of the scale.
 * @property {number} gap Seconds from one to the next.
 * @property {number} ring Seconds that the last one lasts.
 * @property {number[]} buzz Milliseconds on and off.
 */

/** A longer streak would be shrill. */
const HIGHEST_RISE = 7;

/**
 * @param {Moment} moment
 * @returns {Cue}
 */
export function cueFor({ kind, streak, multiplier }) {
  const root = 4 + Math.min(streak, HIGHEST_RISE);
  /** @type {(...steps: number[]) => number[]} */
  const up = (...steps) => steps.map((step) => root + step);
  /** @type {Record<MomentKind, [Cue["tune"], number, number, number[]]>} */
  const cues = {
    plain: [[], 0, 0, [8]],
    line: [up(0, 1), 0.06, 0.4, [22]],
    combo: [up(0, 1, 0, 1), 0.045, 0.4, [10, 30, 14 + 4 * Math.min(multiplier, HIGHEST_RISE)]],
    double: [up(0, 1, 2), 0.07, 0.5, [25, 55, 25]],
    cross: [[up(-2, 0), up(0, 3)], 0.14, 0.6, [40, 90, 16]],
    triple: [up(0, 1, 2, 3), 0.07, 0.7, [25, 50, 25, 50, 35]],
    star: [[10, 12, 13, 15], 0.08, 0.6, [12, 70, 12, 70, 12]],
    many: [[[-5, 5], 6, 7, 8, 9, [5, 10, 12]], 0.07, 1.1, [25, 45, 25, 45, 25, 45, 90]],
    emptied: [
      [3, 5, 6, 7, 8, 9, 10, 11, 12, 13, [0, 10, 15]],
      0.055,
      1.6,
      [12, 40, 18, 40, 26, 40, 40, 40, 140],
    ],
    best: [[8, 8, 8, [5, 10], [], 8, [5, 10, 12]], 0.1, 1.3, [30, 70, 30, 70, 30, 70, 130]],
    ending: [[[], [], 5, 3, 2, -1], 0.18, 0.6, [60, 60, 120]],
    "best-ending": [[[], [], 5, 7, 8, [0, 7, 10]], 0.15, 1.6, [40, 60, 40, 60, 160]],
  };
  const [tune, gap, ring, buzz] = cues[kind];
  return { tune, gap, ring, buzz };
}
