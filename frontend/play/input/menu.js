/** The dialog that explains the status line, and holds the controls a player rarely needs. */

import { closest, create, find } from "../../lib/dom.js";
import { tryName, tryReason } from "../about-game.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function mountMenu(game) {
  /** @type {HTMLDialogElement} */
  const menu = find(".menu");
  function open() {
    find(".about-game").replaceChildren(create("h3", "", tryName(game)), create("p", "", tryReason(game)));
    menu.showModal();
  }
  // The status line has no room for a full-sized button, so it is a second way to the same place.
  for (const opener of ["[data-menu]", ".why"]) find(opener).addEventListener("click", open);
  // It closes before the choice acts, which may open another dialog. A switch stays, to show its new state.
  menu.addEventListener("click", (event) => {
    if (event.target === menu || closest(event, "a, button:not([aria-pressed])")) menu.close();
  });
}
