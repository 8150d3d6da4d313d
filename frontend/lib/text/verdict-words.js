/** Who won, of the player and one rival. */

import { gettext, ngettext } from "./gettext.js";

/**
 * @param {number} lead
 * @param {string} name
 */
export function verdictWords(lead, name) {
  if (lead === 0) return gettext("It’s a tie!");
  // Translators: Points.
  if (lead > 0) return ngettext("You win by %(count)s!", "You win by %(count)s!", lead);
  // Translators: Points.
  return ngettext("%(name)s wins by %(count)s", "%(name)s wins by %(count)s", -lead, { name });
}
