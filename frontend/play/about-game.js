/** What kind of try a run is, as the menu names it. */

import { gettext } from "../lib/text/gettext.js";

/** @import {Game} from "./game.js" */

/** @param {Game} game */
export function tryName({ replica: { isPractice: practice }, run }) {
  const [undos, hints] = [run.undos || run.rewound, run.hints];
  if (undos && hints)
    return practice ? gettext("Practice, with undo and hints") : gettext("First try, with undo and hints");
  if (undos) return practice ? gettext("Practice, with undo") : gettext("First try, with undo");
  if (hints) return practice ? gettext("Practice, with hints") : gettext("First try, with hints");
  // Translators: A noun: whether or not the pieces of this game are new to the player.
  return practice ? gettext("Practice") : gettext("First try");
}
