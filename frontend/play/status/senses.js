/** What is heard and felt of each event. */

import { afterPaint } from "../../lib/after-paint.js";
import { settings } from "../../lib/settings.js";
import { wakeAudio } from "./audio.js";
import { cueFor } from "./cues.js";
import { playAnswer, playTune } from "./synth.js";
import { playThings } from "./thing-sounds.js";

const ANSWERED = ["held", "placed", "undone", "refused"];

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Browsers log an error for a vibration that comes before the first tap.
  if (settings.vibration && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** @param {AudioContext} audio The sound has just been turned on. */
export const playWelcome = (audio) => playTune(audio, { tune: [5, 8], gap: 0.08, ring: 0.45 });

/** @param {import("../game.js").GameEvent} event */
export function playAndVibrate(event) {
  const { type } = event;
  if (!ANSWERED.includes(type) || (type === "placed" && event.isRemote)) return;
  const audio = wakeAudio();
  if (audio) playAnswer(audio, type);
  if (type === "refused") vibrate([20, 40, 20]);
  if (type !== "placed") return;
  // Making a tune's notes would hold up the frame that answers the move.
  afterPaint(() => {
    const cue = cueFor(event.moment);
    vibrate(cue.buzz);
    if (audio) playTune(audio, cue);
    if (audio && event.outcome.effects) playThings(audio, event.outcome.effects, event.before);
  });
}
