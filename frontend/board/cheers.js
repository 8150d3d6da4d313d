/** What a moment is called. */

import { gettext, ngettext } from "../lib/text/gettext.js";

/** @import {Moment} from "./moment.js" */

/**
 * A single line is too common to have a name.
 * @param {Moment} moment
 */
export function clearName({ clear, lines }) {
  // Translators: Two lines were cleared at once.
  if (clear === "double") return gettext("Double!");
  // Translators: A row and a column were cleared at once.
  if (clear === "cross") return gettext("Cross!");
  // Translators: Three lines were cleared at once.
  if (clear === "triple") return gettext("Triple!");
  if (clear === "many") return ngettext("%(count)s line!", "%(count)s lines!", lines);
  // Translators: The move emptied the board.
  return clear === "emptied" ? gettext("All clear!") : "";
}

/** @param {Moment} moment */
export const comboName = ({ multiplier, streak }) =>
  multiplier > 1 ? gettext("Combo of %(length)s!", { length: streak }) : "";
