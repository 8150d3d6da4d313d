/** The squares still to collect carry a gem, on the board and in their names. */

import { findAll, setAttributes } from "../lib/dom.js";
import { formatLongList } from "../lib/text/formats.js";
import { gettext } from "../lib/text/gettext.js";
import { placeValues } from "../lib/text/words.js";

/**
 * @param {{size: number}} edition
 * @param {number[]} targets
 */
export function gemsText({ size }, targets) {
  const places = targets.map((index) =>
    // Translators: An item in a list after a colon.
    gettext(
      "row %(row)s, column %(column)s",
      placeValues({ row: Math.floor(index / size), col: index % size }),
    ),
  );
  return places.length > 0 ? gettext("Gems: %(places)s.", { places: formatLongList(places) }) : "";
}

/**
 * @param {HTMLElement} grid
 * @returns {(targets: number[]) => void} Draws them. Call it after the board's `show`, which may rename a square.
 */
export function mountGems(grid) {
  /** @type {Map<HTMLElement, {plain: string, marked: string}>} */
  const names = new Map();

  return (targets) => {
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
      // Translators: Read out, as in "Row 1, column 2, filled, with a gem".
      const marked = gettext("%(square)s, with a gem", { square: plain });
      names.set(square, { plain, marked });
      setAttributes(square, { "data-gem": true, "aria-label": marked });
    }
  };
}
