/** The figure of the best is crowned once the run on show has passed it. */

import { afterPaint } from "../../lib/after-paint.js";
import { findAll, setAttributes, wantsMotion } from "../../lib/dom.js";
import { loadReactions } from "./sound.js";

/** @import {Game} from "../game.js" */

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
    afterPaint(async () => {
      draw();
      // An ending has a celebration of its own.
      if (event.moment.kind !== "best" || !wantsMotion()) return;
      const { celebrateBest } = await loadReactions();
      for (const stat of stats) if (!stat.hidden) celebrateBest(stat);
    });
  });
}
