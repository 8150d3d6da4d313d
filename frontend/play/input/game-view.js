/**
 * On a small screen, play puts the rest of the page away, so nothing scrolls unless the game itself must.
 * The game is laid out the same in the page as in this view, so opening it moves nothing under a finger.
 */

import { closeOnBack } from "../../lib/back.js";

/** @import {Game} from "../game.js" */

const smallScreen = matchMedia("(max-width: 699px), (max-height: 519px)");
const { classList } = document.documentElement;

export const leaveGameView = () => classList.remove("game-view");

/** @param {Game} game */
export function mountGameView(game) {
  let [isWanted, isPressed] = [false, false];

  function open() {
    isWanted &&= smallScreen.matches && !classList.contains("game-view");
    // A scrolled page would jump, so there the view waits for the finger to lift.
    if (!isWanted || (isPressed && scrollY > 0)) return;
    isWanted = false;
    classList.add("game-view");
    closeOnBack(classList, { isOpen: () => classList.contains("game-view"), close: leaveGameView });
  }

  game.on((event) => {
    isWanted ||= event.type === "held" || (event.type === "placed" && !event.isRemote);
    open();
  });
  addEventListener("pointerdown", () => (isPressed = true), { capture: true });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ isPrimary }) => {
      isPressed &&= !isPrimary && game.selection.isDragging;
      open();
    });
  }
  smallScreen.addEventListener("change", () => smallScreen.matches || leaveGameView());
}
