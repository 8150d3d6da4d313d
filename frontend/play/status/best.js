/** The figure of the best is crowned once the run on show has passed it, and waits while it only repeats the score. */

import { afterPaint } from "../../lib/after-paint.js";
import { find, findAll, setAttributes, wantsMotion } from "../../lib/dom.js";
import { loadReactions } from "./sound.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function mountBest(game) {
  const stats = findAll("[data-stat^=best]");
  const points = find("[data-stat=best]");

  function draw() {
    const isPassed = Boolean(game.notes.hasPassedBest) && game.holdsBest;
    for (const stat of stats) setAttributes(stat, { "data-passed": isPassed });
    const isEcho = !isPassed && game.best === game.position.score && (game.holdsBest || !game.best);
    setAttributes(points, { "data-echo": isEcho });
  }

  game.on((event) => {
    if (event.type !== "placed") return draw();
    afterPaint(async () => {
      draw();
      // An ending has a celebration of its own.
      if (!event.moment.passesBest || event.moment.kind !== "best" || !wantsMotion()) return;
      const { celebrateBest } = await loadReactions();
      for (const stat of stats) if (!stat.hidden) celebrateBest(stat);
    });
  });
}
