import { settings } from "../../lib/settings.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let sound begin only during a press. Undefined while the sound is off. */
export function wakeAudio() {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  return audio;
}
