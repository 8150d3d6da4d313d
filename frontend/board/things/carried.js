/** A gem on a piece. */

import { drawThing } from "./art.js";

/**
 * @param {Element | null} holder A slot, or whatever else holds one drawn piece.
 * @param {number | null} [carried] Which of the piece's tiles holds a gem.
 */
export function drawCarried(holder, carried = null) {
  const tile = carried === null ? undefined : holder?.querySelectorAll(".piece .tile")[carried];
  const drawn = holder?.querySelector(".piece .thing");
  if (drawn?.parentNode === tile) return;
  drawn?.remove();
  tile?.append(drawThing("gem"));
}
