/** The squares still to collect carry a gem, on the board and in their names. */

import { gettext } from "../../text/gettext.js";
import { findAll, setAttributes } from "../dom.js";
import { placeName } from "../words.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function gemsText({ edition: { size }, position: { targets = [] } }) {
  const places = targets.map((index) => placeName({ row: Math.floor(index / size), col: index % size }));
  return places.length > 0 ? gettext("Gems: %(places)s.", { places: places.join("; ") }) : "";
}

/**
 * @param {Game} game
 * @param {HTMLElement} grid
 * @returns {() => void} Draws them. Call it after the board, which names a square anew when its look changes.
 */
export function mountGems(game, grid) {
  /** @type {Map<HTMLElement, {plain: string, marked: string}>} */
  const names = new Map();

  return () => {
    const { targets = [] } = game.position;
    const squares = targets.length > 0 ? findAll(".square", grid) : [];
    const withGems = targets.map((index) => squares[index]);
    for (const [square, { plain, marked }] of names) {
      if (withGems.includes(square)) continue;
      const name = square.getAttribute("aria-label");
      setAttributes(square, { "data-gem": false, "aria-label": name === marked ? plain : name });
      names.delete(square);
    }
    for (const square of withGems) {
      const plain = square.getAttribute("aria-label") ?? "";
      if (plain === names.get(square)?.marked) continue;
      const marked = gettext("%(square)s, with a gem", { square: plain });
      names.set(square, { plain, marked });
      setAttributes(square, { "data-gem": true, "aria-label": marked });
    }
  };
}
