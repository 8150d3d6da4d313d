/** How the page answers a move, beyond showing its result. It all loads with the first piece held. */

import { create, EASE_OUT, find } from "../../lib/dom.js";

export * as flourishes from "../../board/flourishes.js";
export { cueFor } from "./cues.js";
export { playAnswer, playTune } from "./synth.js";

/** @param {HTMLElement} stat */
export function celebrateBest(stat) {
  const swell = { transform: ["none", "scale(1.25)", "none"], offset: [0, 0.3], easing: EASE_OUT };
  find("dd", stat).animate(swell, 800);
  for (const [index, left] of ["78%", "30%", "55%"].entries()) {
    const sparks = find("dt", stat).appendChild(create("b", "sparks"));
    sparks.style.left = left;
    const [turn, delay] = [index * 70, index * 170];
    const transform = [`scale(.2) rotate(${turn}deg)`, `rotate(${turn + 20}deg)`];
    const keyframes = { transform, opacity: [0, 1, 1, 0], easing: EASE_OUT };
    sparks.animate(keyframes, { duration: 900, delay, fill: "both" }).onfinish = () => sparks.remove();
  }
}
