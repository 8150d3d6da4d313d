/** What a moment is called. */

import { gettext, ngettext } from "../../text/gettext.js";

/** @import {Moment} from "../moment.js" */

/**
 * A single line is too common to have a name.
 * @param {Moment} moment
 */
export function clearName({ clear, lines }) {
  if (clear === "double") return gettext("Double!");
  if (clear === "cross") return gettext("Cross!");
  if (clear === "triple") return gettext("Triple!");
  if (clear === "many") return ngettext("%(count)s line!", "%(count)s lines!", lines);
  return clear === "emptied" ? gettext("All clear!") : "";
}

/** @param {Moment} moment */
export const comboName = ({ multiplier, streak }) =>
  multiplier > 1 ? gettext("Combo of %(length)s!", { length: streak }) : "";
