/** How each thing sounds. They play over the clear's own tune, in time with board/things/moments.js. */

import { note } from "./synth.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Effects} from "../../engine/rules/things.js" */
/** @typedef {[step: number, delay: number, length: number, volume: number, fall?: number]} Note In seconds. */

/** More would only be noise. */
const MOST_HEARD = 6;

/** @type {(squares: number[], notesAt: (order: number) => Note[]) => Note[]} */
const each = (squares, notesAt) => squares.slice(0, MOST_HEARD).flatMap((_, order) => notesAt(order));

/** @type {(isHeard: unknown, ...notes: Note[]) => Note[]} */
const once = (isHeard, ...notes) => (isHeard ? notes : []);

/**
 * @param {Effects} effects
 * @param {Position} before
 * @returns {Note[]}
 */
function notesFor({ gems, cracked, fired, keys, unlocked, held, landed }, { things }) {
  const reaches = (/** @type {number[]} */ squares = []) => squares.some((square) => held.includes(square));
  const opening = 0.42;
  return [
    ...once(landed.length, [15, 0.02, 0.12, 0.05]),
    ...each(gems, (order) => [[13 + order, 0.25 + order * 0.09, 0.5, 0.09]]),
    ...once(cracked.length, [19, 0, 0.04, 0.1, 0.6], [17, 0.04, 0.04, 0.1, 0.6], [20, 0.09, 0.07, 0.08, 0.5]),
    ...once(reaches(things?.rocks), [-7, 0.05, 0.2, 0.35, 0.6]),
    ...once(reaches(things?.locks), [2, 0.05, 0.04, 0.16, 0.8], [2, 0.14, 0.04, 0.16, 0.8]),
    ...each(fired, (order) => [
      [-2, order * 0.13, 0.35, 0.3, 0.25],
      [14, order * 0.13 + 0.05, 0.25, 0.05, 1.8],
    ]),
    ...once(keys.length, [16, 0.1, 0.1, 0.08], [14, 0.16, 0.1, 0.08], [16, 0.22, 0.25, 0.08]),
    ...once(unlocked.length, [0, opening, 0.05, 0.25, 0.7], [10, opening + 0.1, 0.6, 0.12]),
  ];
}

/** @type {(audio: AudioContext, effects: Effects, before: Position) => void} */
export function playThings(audio, effects, before) {
  for (const [step, delay, length, volume, fall] of notesFor(effects, before))
    note(audio, step, { delay, length, volume, fall });
}
