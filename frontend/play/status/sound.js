/** Sound and vibration. What makes them loads with the first piece held, or at once if the sound is on. */

import { afterPaint } from "../../lib/after-paint.js";
import { loadModule } from "../../lib/load.js";
import { onSettingsChange, settings } from "../../lib/settings.js";

/** A sound that loads later than this would no longer be taken for the move's. */
const LATEST_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

export const loadReactions = () => loadModule(() => import("./reactions.js"));

/** @param {(reactions: typeof import("./reactions.js"), audio?: AudioContext) => unknown} play */
async function react(play) {
  // Browsers let sound begin only during a press, so this does not wait.
  if (settings.sound) {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  }
  const due = performance.now() + LATEST_MS;
  const reactions = await loadReactions();
  if (performance.now() <= due) play(reactions, settings.sound ? audio : undefined);
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Browsers log an error for a vibration that comes before the first tap.
  if (settings.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** @param {import("../game.js").Game} game */
export function mountSound(game) {
  game.on((event) => {
    const { type } = event;
    if (!["held", "placed", "undone", "refused"].includes(type) || (type === "placed" && event.isRemote))
      return;
    if (settings.sound) react(({ playAnswer }, audio) => audio && playAnswer(audio, type));
    if (type === "held") afterPaint(loadReactions);
    if (type === "refused") vibrate([20, 40, 20]);
    if (type !== "placed") return;
    // Making a tune's notes would hold up the frame that answers the move.
    afterPaint(() =>
      react(({ cueFor, playTune }, audio) => {
        const cue = cueFor(event.moment);
        vibrate(cue.buzz);
        if (audio) playTune(audio, cue);
      }),
    );
  });
  let wasOn = settings.sound;
  if (wasOn) afterPaint(loadReactions);
  onSettingsChange(() => {
    if (settings.sound && !wasOn && document.hasFocus())
      react(({ playTune }, audio) => audio && playTune(audio, { tune: [5, 8], gap: 0.08, ring: 0.45 }));
    wasOn = settings.sound;
  });
}
