/** The dialog that holds the controls a player rarely needs. */

import { closest, find } from "../dom.js";

export function mountMenu() {
  /** @type {HTMLDialogElement} */
  const menu = find(".menu");
  find("[data-menu]").addEventListener("click", () => menu.showModal());
  // It closes before the choice acts, which may open another dialog. A switch stays, to show its new state.
  menu.addEventListener("click", (event) => {
    if (event.target === menu || closest(event, "a, button:not([aria-pressed])")) menu.close();
  });
}
