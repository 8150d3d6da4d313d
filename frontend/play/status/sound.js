/** Wakes the sound during a press. What plays it loads later, with reactions.js. */

import { loadModule } from "../../lib/load.js";
import { onSettingsChange, settings } from "../../lib/settings.js";
import { wakeAudio } from "./audio.js";

export const loadReactions = () => loadModule(() => import("./reactions.js"));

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
