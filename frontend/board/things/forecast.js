/** What a drop would do among things. A board's own preview knows only which lines are full. */

import { fillAndClear, fits } from "../../engine/rules/board.js";
import { landAmongThings } from "../../engine/rules/things.js";
import { findAll, setAttributes } from "../../lib/dom.js";
import { drawThing } from "./art.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Placement, Position} from "../../engine/rules/position.js" */
/** @import {Region} from "../../engine/rules/regions.js" */
/** @typedef {ReturnType<typeof landAmongThings> & {cleared: Region[]}} Forecast */

/** @type {(edition: Edition, position: Position, placement?: Placement) => Forecast | null} */
export function forecastOf(edition, position, placement) {
  if (!placement || !position.things) return null;
  const [slot, row, col] = placement;
  const piece = edition.pieces[position.hand[slot] ?? ""];
  if (!piece || !fits(edition, position.board, piece, row, col)) return null;
  const { cleared } = fillAndClear(edition, position.board, piece, row, col);
  return { ...landAmongThings(edition, position, placement, cleared), cleared };
}

/**
 * @param {Forecast} forecast
 * @returns {Map<number, string>} Whether a square "goes", "cracks", "stays", "opens" or is in a "blast".
 */
function fatesOf({ cleared, effects: { emptied, held, cracked, unlocked } }) {
  const inRegions = cleared.flatMap(({ squares }) => squares);
  const fates = new Map(emptied.map((square) => [square, inRegions.includes(square) ? "goes" : "blast"]));
  for (const square of held) fates.set(square, cracked.includes(square) ? "cracks" : "stays");
  for (const square of unlocked) if (!fates.has(square)) fates.set(square, "opens");
  return fates;
}

/**
 * @param {HTMLElement} grid
 * @returns {(forecast: Forecast | null) => void} Corrects the preview. Call it after the board's `show`.
 */
export function mountForecast(grid) {
  const [gem, crack] = [drawThing("gem"), drawThing("cracked")];
  for (const drawing of [gem, crack]) drawing.setAttribute("class", "thing-to-come");
  /** @type {HTMLElement[]} */
  let marked = [];

  return (forecast) => {
    if (!forecast && marked.length === 0 && !gem.isConnected) return;
    for (const square of marked) setAttributes(square, { "data-fate": false, "data-clearing": false });
    for (const drawing of findAll(".thing-to-come", grid)) drawing.remove();
    marked = [];
    if (!forecast) return;
    const squares = findAll(".square", grid);
    const inBoxes = forecast.cleared.flatMap((region) => (region.kind === "box" ? region.squares : []));
    for (const [index, fate] of fatesOf(forecast)) {
      const clearing = ["goes", "blast"].includes(fate) && (inBoxes.includes(index) ? "box" : "");
      setAttributes(squares[index], { "data-fate": fate, "data-clearing": clearing });
      if (fate === "cracks") squares[index].children[0].after(crack.cloneNode(true));
      marked.push(squares[index]);
    }
    for (const index of forecast.effects.landed) squares[index].append(gem);
  };
}
