/**
 * On a small screen, play fills the screen. The game is laid out the same in the page as in this view,
 * so opening it moves nothing under a finger.
 */

/** @import {Game} from "./game.js" */

const smallScreen = matchMedia("(max-width: 699px), (max-height: 519px)");
const { classList } = document.documentElement;

export const leaveGameView = () => classList.remove("game-view");

/** @param {Game} game */
export function mountGameView(game) {
  game.on((event) => {
    const isPlaying = event.type === "held" || (event.type === "placed" && !event.isRemote);
    if (!isPlaying || !smallScreen.matches || classList.contains("game-view")) return;
    scrollTo(0, 0);
    classList.add("game-view");
  });
  smallScreen.addEventListener("change", () => smallScreen.matches || leaveGameView());
}
