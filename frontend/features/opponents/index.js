/** The opponents' names and pictures, as game/matches/opponents/roster.py has them. Load this late. */

import pictures from "../../engine/opponents/pictures.json" with { type: "json" };
import { createSvg } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

export { markOpponents } from "./marks.js";

/** @type {Record<string, () => string>} */
const NAMES = {
  snail: () => gettext("Sleepy Snail"),
  duck: () => gettext("Dizzy Duck"),
  rabbit: () => gettext("Hasty Rabbit"),
  crab: () => gettext("Sideways Crab"),
  hedgehog: () => gettext("Tidy Hedgehog"),
  beaver: () => gettext("Busy Beaver"),
  fox: () => gettext("Sly Fox"),
  owl: () => gettext("Night Owl"),
  octopus: () => gettext("Clever Octopus"),
  coach: () => gettext("Robot Coach"),
};

/** @param {string} id */
export const opponentName = (id) => NAMES[id]?.() ?? id;

/**
 * A round picture, which a stylesheet sizes through `.opponent-picture`.
 * @param {string} id
 */
export function opponentPicture(id) {
  const svg = createSvg("svg", { class: "opponent-picture", viewBox: "0 0 64 64", "aria-hidden": "true" });
  svg.innerHTML = /** @type {Record<string, string[]>} */ (pictures)[id]?.join("") ?? "";
  return svg;
}
