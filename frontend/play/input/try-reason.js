/** The menu's sentence on what kind of try a run is. */

import { gettext } from "../../lib/text/gettext.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function tryReason({ replica, run: { undos, hints, rewound } }) {
  if (rewound) return gettext("This copy took moves back, so it does not count for your best in No hints.");
  if (replica.isPractice)
    return gettext("You have played these pieces before. This game still counts for your best.");
  return undos || hints
    ? gettext("These pieces are new to you. With undo or hints, a game still counts for your best.")
    : gettext("These pieces are new to you, and you have used no undo or hints.");
}
