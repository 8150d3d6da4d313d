/** The dialog that says how the game stands, and holds the controls that a player rarely needs. */

import { closest, find, setText } from "../../lib/dom.js";
import { tryReason } from "../about-game.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function mountMenu(game) {
  /** @type {HTMLDialogElement} */
  const menu = find(".menu");
  find("[data-menu]").addEventListener("click", () => {
    setText(find(".try-reason"), tryReason(game));
    menu.showModal();
  });
  // It closes before the choice acts, which may open another dialog. A switch stays, to show its new state.
  menu.addEventListener("click", (event) => {
    if (event.target === menu || closest(event, "a, button:not([aria-pressed])")) menu.close();
  });
}
