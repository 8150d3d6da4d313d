/** Has finished games judged in the background, once the server has an ending of this page's. */

import { loadModule } from "../../lib/load.js";

/** @import {Game} from "../game.js" */

/** The ending has the processor to itself for this long. */
const DELAY_MS = 3000;

/** @param {Game} game */
export function judgeAfterEndings(game) {
  let [ending, isOwed] = ["", false];

  function follow() {
    const { replica } = game;
    const key = game.kind.ending && game.run.over ? `${replica.id} ${replica.next.prev}` : "";
    // A whole room would ask at one moment. Its games are judged with the next one.
    isOwed ||= key !== "" && key !== ending && !game.extras?.live;
    ending = key;
    if (!isOwed || game.saveState !== "saved") return;
    isOwed = false;
    setTimeout(
      () => loadModule(() => import("../../lib/judge-games.js")).then(({ judgeGames }) => judgeGames()),
      DELAY_MS,
    );
  }

  game.on(follow);
  follow();
}
