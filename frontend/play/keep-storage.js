/** Asks the browser not to erase its storage, once that holds moves which the server lacks. */

/** @import {Game} from "./game.js" */

/** @param {Game} game */
export function mountKeepStorage(game) {
  // Firefox would put the question to the player. The others decide by themselves.
  let mayAsk = !navigator.userAgent.includes("Firefox/");
  game.on(() => {
    if (!mayAsk || game.saveState !== "local") return;
    mayAsk = false;
    navigator.storage?.persist().catch(() => {});
  });
}
