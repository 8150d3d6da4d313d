/** The figure of the best is crowned once the run on show has passed it. */

import { afterPaint } from "../../lib/after-paint.js";
import { create, EASE_OUT, find, findAll, setAttributes, wantsMotion } from "../../lib/dom.js";

/** @import {Game} from "../game.js" */

/** @param {HTMLElement} stat */
function celebrate(stat) {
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

/** @param {Game} game */
export function mountBest(game) {
  const stats = findAll("[data-stat^=best]");

  function draw() {
    const isPassed = Boolean(game.notes.hasPassedBest) && game.holdsBest;
    for (const stat of stats) setAttributes(stat, { "data-passed": isPassed });
  }

  game.on((event) => {
    if (event.type === "opened" || event.type === "status") draw();
    if (event.type !== "placed" || !event.moment.passesBest) return;
    afterPaint(() => {
      draw();
      // An ending has a celebration of its own.
      if (event.moment.kind !== "best" || !wantsMotion()) return;
      for (const stat of stats) if (!stat.hidden) celebrate(stat);
    });
  });
}
