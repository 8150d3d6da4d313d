/** The navigation's mark, for when the game on show changes with no new page. */

import { findAll, setAttributes } from "./dom.js";

/** @param {string} selector Matches the link of the section that the player is now in. */
export function markSection(selector) {
  for (const link of findAll(".sections a"))
    setAttributes(link, { "aria-current": link.matches(selector) && "true" });
}
