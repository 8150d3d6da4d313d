/** Who the rival is: a computer opponent, a friend, or one of the player's own games. */

import { create } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { isolate } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { opponentName, opponentPicture } from "../opponents/index.js";

/** @typedef {{name: string, picture(): HTMLElement}} Rival The name is safe inside a sentence. */

/** @param {Node | string} content */
function face(content) {
  const element = create("span", "match-face", "", { "aria-hidden": "true" });
  element.append(content);
  return element;
}

/**
 * @param {{kind: string, id?: string}} rival
 * @param {string} friend The friend's name, if they gave one.
 * @returns {Rival}
 */
export function describeRival({ kind, id = "" }, friend = "") {
  if (kind === "computer") return { name: opponentName(id), picture: () => face(opponentPicture(id)) };
  // Translators: The rival's name, when it is a recording of one of the player's own games. It may begin a sentence.
  if (kind === "self") return { name: gettext("Your earlier game"), picture: () => face(createIcon("runs")) };
  const [initial] = /\p{L}\p{M}*/u.exec(friend) ?? [];
  return {
    // Translators: The rival's name, when a friend gave none. It may begin a sentence.
    name: friend ? isolate(friend) : gettext("Your friend"),
    picture: () => face(initial ?? createIcon("together")),
  };
}
