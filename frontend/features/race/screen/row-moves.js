/** On a room's screen, a player who changes place slides there, and a newcomer pops in. */

import { EASE_OUT, findAll, wantsMotion } from "../../../lib/dom.js";

const MOVE = { duration: 350, easing: EASE_OUT };

/**
 * @param {HTMLElement} holder Whose rows each have a `data-racer`.
 * @returns {() => void} Call it when the rows have been replaced.
 */
export function rowMover(holder) {
  const rows = () => findAll("[data-racer]", holder);
  const tops = () => new Map(rows().map((row) => [row.dataset.racer, row.offsetTop]));
  let before = tops();
  return () => {
    const now = tops();
    for (const row of wantsMotion() ? rows() : []) {
      const [from, to = 0] = [before, now].map((places) => places.get(row.dataset.racer));
      if (from === undefined) row.animate({ opacity: [0, 1], transform: ["scale(0.8)", "none"] }, MOVE);
      else if (from !== to) row.animate({ transform: [`translateY(${from - to}px)`, "none"] }, MOVE);
    }
    before = now;
  };
}
