/** Every sound is synthesised: short, soft notes, like wood on wood. */

/** @import {Cue} from "./cues.js" */

/** A pentatonic scale, so that any notes sound well together. */
const SCALE = [0, 2, 4, 7, 9];

/** @param {number} step Of the scale, from middle C. */
const pitch = (step) => 261.63 * 2 ** (Math.floor(step / 5) + SCALE[((step % 5) + 5) % 5] / 12);

/**
 * @param {AudioContext} audio
 * @param {number} step
 * @param {{delay?: number, length?: number, volume?: number, fall?: number}} [shape]
 */
export function note(audio, step, { delay = 0, length = 0.3, volume = 0.14, fall = 1 } = {}) {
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

/**
 * @param {AudioContext} audio
 * @param {Omit<Cue, "buzz">} cue
 */
export function playTune(audio, { tune, gap, ring }) {
  for (const [index, chord] of tune.entries()) {
    const steps = [chord].flat();
    const length = index === tune.length - 1 ? ring : 0.35;
    for (const step of steps)
      note(audio, step, { delay: index * gap, length, volume: 0.14 / Math.sqrt(steps.length) });
  }
}

/**
 * The sound that answers one of the controller's events at once, if it has one.
 * @param {AudioContext} audio
 * @param {string} type
 */
export function playAnswer(audio, type) {
  if (type === "placed") note(audio, -1, { length: 0.09, volume: 0.35, fall: 0.55 });
  else if (type === "held") note(audio, 7, { length: 0.06, volume: 0.08, fall: 1.2 });
  else if (type === "undone") note(audio, 4, { length: 0.1, volume: 0.1, fall: 0.7 });
  else if (type === "refused")
    for (const delay of [0, 0.09]) note(audio, -4, { delay, length: 0.08, volume: 0.25, fall: 0.85 });
}
