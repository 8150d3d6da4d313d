/** Wakes the sound during a press, the only time that browsers allow it. What plays it is in reactions.js. */

import { loadModule } from "../../lib/load.js";
import { onSettingsChange, settings } from "../../lib/settings.js";

/** @type {AudioContext | undefined} */
let audio;

export const loadReactions = () => loadModule(() => import("./reactions.js"));

/** Undefined while the sound is off. */
export function wakeAudio() {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  return audio;
}

/** @param {import("../game.js").Game} game */
export function mountSound(game) {
  game.on(({ type }) => type === "held" && wakeAudio());
  let wasOn = settings.sound;
  onSettingsChange(() => {
    const woken = !wasOn && document.hasFocus() && wakeAudio();
    if (woken) loadReactions().then(({ playWelcome }) => playWelcome(woken));
    wasOn = settings.sound;
  });
}
