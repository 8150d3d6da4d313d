/** The dialog that says how the game stands, and holds the controls that a player rarely needs. */

import { afterPaint } from "../../lib/after-paint.js";
import { closest, find, setText } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";

/** @import {Game} from "../game.js" */

/** With no network the menu opens after this long, plain but whole. */
const PATIENCE_MS = 600;

const load = () =>
  Promise.all([loadModule(() => import("./try-reason.js")), loadFile("play/input/menu.css")]);

/** @param {Game} game */
export function mountMenu(game) {
  /** @type {HTMLDialogElement} */
  const menu = find(".menu");
  const opener = find("[data-menu]");
  for (const type of ["pointerenter", "focus"]) opener.addEventListener(type, load);
  let hasMoved = false;
  game.on(({ type }) => {
    if (type === "placed" && !hasMoved) afterPaint(load);
    hasMoved ||= type === "placed";
  });
  opener.addEventListener("click", async () => {
    const explained = load().then(([{ tryReason }]) => setText(find(".try-reason"), tryReason(game)));
    await Promise.race([explained, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    if (!menu.open) menu.showModal();
  });
  // It closes before the choice acts, which may open another dialog. A switch stays, to show its new state.
  menu.addEventListener("click", (event) => {
    if (event.target === menu || closest(event, "a, button:not([aria-pressed])")) menu.close();
  });
}
