/**
 * On a small screen, play puts the site's links away.
 * The game is laid out the same in the page as in this view, so opening it moves nothing under a finger.
 */

import { closeOnBack } from "../../lib/back.js";

/** @import {Game} from "../game.js" */

const smallScreen = matchMedia("(max-width: 699px), (max-height: 519px)");
const { classList } = document.documentElement;

export const leaveGameView = () => classList.remove("game-view");

/** @param {Game} game */
export function mountGameView(game) {
  game.on((event) => {
    const isPlay = event.type === "held" || (event.type === "placed" && !event.isRemote);
    if (!isPlay || !smallScreen.matches || classList.contains("game-view")) return;
    classList.add("game-view");
    closeOnBack(classList, { isOpen: () => classList.contains("game-view"), close: leaveGameView });
  });
  smallScreen.addEventListener("change", () => smallScreen.matches || leaveGameView());
}
