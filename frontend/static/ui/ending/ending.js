/** The ending as the first page holds it: why the run is over, and the ways on. The rest loads during play. */

import { ngettext } from "../../text/gettext.js";
import { afterPaint } from "../after-paint.js";
import { find, setAttributes, setText } from "../dom.js";
import { SITE_PATH } from "../site.js";
import { endingText } from "../words.js";

/** @import {Game} from "../game.js" */

/** A first visit is left alone for this long, unless a move comes sooner. */
const QUIET_MS = 5000;

/**
 * @param {Game} game
 * @param {() => void} loadPuzzles
 */
export function mountEnding(game, loadPuzzles) {
  let [isAsked, hasMoved] = [false, false];

  function load() {
    if (isAsked) return;
    isAsked = true;
    import("./card.js")
      .then(({ mountCard }) => mountCard(game, () => hasMoved, loadPuzzles))
      .catch(() => {
        // The ending works without it. The next move asks again, as does the server's return.
        isAsked = false;
        const { score } = game.position;
        setText(
          find(".ending-detail"),
          ngettext("You made %(count)s point.", "You made %(count)s points.", score),
        );
      });
  }

  setTimeout(() => game.run.setup || load(), QUIET_MS);
  game.on(({ type }) => {
    const { over, started, setup } = game.run;
    if (setup) return;
    hasMoved ||= type === "placed";
    const isDue =
      ["opened", "placed", "replaced"].includes(type) || (over && game.client.saveState === "saved");
    if (!isAsked && started && isDue) afterPaint(load);
    if (!over) return;
    setText(find(".ending-why p"), endingText(game));
    setAttributes(find(".ending .review"), { href: `${SITE_PATH}runs/${game.client.replica.id}/review/` });
  });
}
