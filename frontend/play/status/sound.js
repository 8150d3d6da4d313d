/** Sound and vibration. Every sound is synthesised: short, soft notes, like wood on wood. */

import { afterPaint } from "../../lib/after-paint.js";
import { loadModule } from "../../lib/load.js";
import { onSettingsChange, settings } from "../../lib/settings.js";

/** @import {Game} from "../game.js" */
/** @import {Moment} from "../../board/moment.js" */
/** @import {Cue} from "./cues.js" */

/** A pentatonic scale, so that any notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];

/** A cue that loads later than this would no longer be taken for the move's. */
const LATEST_CUE_MS = 1000;

const loadCues = () => loadModule(() => import("./cues.js"));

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

/** @param {Omit<Cue, "buzz">} cue */
function playTune({ tune, gap, ring }) {
  for (const [index, chord] of tune.entries()) {
    const steps = [chord].flat();
    const length = index === tune.length - 1 ? ring : 0.35;
    for (const step of steps)
      note(step, { delay: index * gap, length, volume: 0.14 / Math.sqrt(steps.length) });
  }
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Browsers log an error for a vibration that comes before the first tap.
  if (settings.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** @param {Moment} moment */
function playPlacement(moment) {
  note(-1, { length: 0.09, volume: 0.35, fall: 0.55 });
  // Making a tune's notes would hold up the frame that answers the move.
  afterPaint(async () => {
    const due = performance.now() + LATEST_CUE_MS;
    const { cueFor } = await loadCues();
    if (performance.now() > due) return;
    const cue = cueFor(moment);
    vibrate(cue.buzz);
    playTune(cue);
  });
}

/** @param {Game} game */
export function mountSound(game) {
  game.on((event) => {
    if (event.type === "held") afterPaint(loadCues);
    if (event.type === "placed" && !event.isRemote) playPlacement(event.moment);
    else if (event.type === "held") note(7, { length: 0.06, volume: 0.08, fall: 1.2 });
    else if (event.type === "undone") note(4, { length: 0.1, volume: 0.1, fall: 0.7 });
    else if (event.type === "refused") {
      for (const delay of [0, 0.09]) note(-4, { delay, length: 0.08, volume: 0.25, fall: 0.85 });
      vibrate([20, 40, 20]);
    }
  });
  let wasOn = settings.sound;
  onSettingsChange(() => {
    if (!wasOn && document.hasFocus()) playTune({ tune: [5, 8], gap: 0.08, ring: 0.45 });
    wasOn = settings.sound;
  });
}
