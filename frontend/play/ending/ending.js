/** The ending as the first page holds it: why the run is over, and the ways on. The rest loads during play. */

import { afterPaint } from "../../lib/after-paint.js";
import { find, setAttributes, setText } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { SITE_PATH } from "../../lib/site.js";
import { ngettext } from "../../lib/text/gettext.js";
import { endingText, isScored } from "../../lib/text/words.js";

/** @import {Game} from "../game.js" */

/** A first visit is left alone for this long, unless a move comes sooner. */
const QUIET_MS = 5000;

/**
 * @param {Game} game
 * @param {() => void} loadPuzzles
 */
export function mountEnding(game, loadPuzzles) {
  let [isAsked, hasCard, hasMoved] = [false, false, false];

  function load() {
    if (isAsked) return;
    isAsked = true;
    Promise.all([loadModule(() => import("./card.js")), loadFile("play/ending/ending-story.css")]).then(
      ([{ mountCard }]) => {
        hasCard = true;
        mountCard(game, () => hasMoved, loadPuzzles);
      },
    );
  }

  setTimeout(() => game.run.setup || load(), QUIET_MS);
  game.on(({ type }) => {
    const { over, started, setup } = game.run;
    if (setup) return;
    hasMoved ||= type === "placed";
    if (!isAsked && started && ["opened", "placed", "replaced"].includes(type)) afterPaint(load);
    if (!over) return;
    if (!hasCard) {
      const points = ngettext("You made %(count)s point.", "You made %(count)s points.", game.position.score);
      setText(find(".ending-detail"), isScored(game.run) ? points : "");
    }
    setText(find(".ending-why p"), endingText(game));
    setAttributes(find(".ending .review"), { href: `${SITE_PATH}runs/${game.client.replica.id}/review/` });
  });
}
