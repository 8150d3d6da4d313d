/** The squares still to collect carry a gem, on the board and in their names. */

import { formatLongList } from "../lib/text/formats.js";
import { gettext } from "../lib/text/gettext.js";
import { placeValues } from "../lib/text/words.js";
import { mountThings } from "./things/squares.js";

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
  const drawThings = mountThings(grid);
  return (targets) => drawThings({ gem: targets });
}
