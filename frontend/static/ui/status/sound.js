/** Sound and vibration. Every sound is synthesised: short, soft notes, like wood on wood. */

import { onSettingsChange, settings } from "../settings.js";

/** @import {Game, Placed} from "../game.js" */

/** A pentatonic scale, so that any notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} step Of the scale, from middle C. */
const pitch = (step) => 261.63 * 2 ** (Math.floor(step / 5) + SCALE[((step % 5) + 5) % 5] / 12);

/**
 * @param {number} step
 * @param {{delay?: number, length?: number, volume?: number, fall?: number}} [shape]
 */
function note(step, { delay = 0, length = 0.3, volume = 0.14, fall = 1 } = {}) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle" });
  tone.frequency
    .setValueAtTime(pitch(step), start)
    .exponentialRampToValueAtTime(pitch(step) * fall, start + length);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

/** @type {(steps: number[], delay: number, gap: number) => void} */
function melody(steps, delay, gap) {
  for (const [index, step] of steps.entries()) note(step, { delay: delay + index * gap, length: 0.45 });
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Browsers log an error for a vibration that comes before the first tap.
  if (settings.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/**
 * @param {Game} game
 * @param {Placed} event
 */
function playPlacement(game, { outcome, stars }) {
  const lines = outcome.rows.length + outcome.cols.length;
  note(-1, { length: 0.09, volume: 0.35, fall: 0.55 });
  const lowest = 4 + Math.min(outcome.position.streak, 8);
  if (lines)
    melody(
      [...Array(lines + 1).keys()].map((rise) => lowest + rise),
      0.04,
      0.06,
    );
  if (stars.length) melody([10, 12, 13, 15], 0.3, 0.08);
  if (game.run.over) melody([5, 3, 2, -1], 0.5, 0.18);
  vibrate(game.run.over ? [60, 60, 120] : lines ? [15, 30, 15 * (lines + 1)] : [8]);
}

/** @param {Game} game */
export function mountSound(game) {
  game.on((event) => {
    if (event.type === "placed" && !event.isRemote) playPlacement(game, event);
    else if (event.type === "held") note(7, { length: 0.06, volume: 0.08, fall: 1.2 });
    else if (event.type === "undone") note(4, { length: 0.1, volume: 0.1, fall: 0.7 });
    else if (event.type === "refused") {
      for (const delay of [0, 0.09]) note(-4, { delay, length: 0.08, volume: 0.25, fall: 0.85 });
      vibrate([20, 40, 20]);
    }
  });
  let wasOn = settings.sound;
  onSettingsChange(() => {
    if (!wasOn && document.hasFocus()) melody([5, 8], 0, 0.08);
    wasOn = settings.sound;
  });
}
