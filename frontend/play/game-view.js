/**
 * On a small screen, play puts the site's links away.
 * The game is laid out the same in the page as in this view, so opening it moves nothing under a finger.
 */

import { closeOnBack } from "../lib/back.js";

/** @import {Game} from "./game.js" */

const smallScreen = matchMedia("(max-width: 699px), (max-height: 519px)");
const { classList } = document.documentElement;

export const leaveGameView = () => classList.remove("game-view");

export function enterGameView() {
  const isOpen = () => classList.contains("game-view");
  if (!smallScreen.matches || isOpen()) return;
  classList.add("game-view");
  closeOnBack(classList, { isOpen, close: leaveGameView });
}

/** @param {Game} game */
export function mountGameView(game) {
  game.on((event) => {
    if (event.type === "held" || (event.type === "placed" && !event.isRemote)) enterGameView();
  });
  smallScreen.addEventListener("change", () => smallScreen.matches || leaveGameView());
}
