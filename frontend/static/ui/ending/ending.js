/** The ending as the first page holds it: why the run is over, and the ways on. The rest loads during play. */

import { afterPaint } from "../after-paint.js";
import { find, setAttributes, setText } from "../dom.js";
import { SITE_PATH } from "../site.js";
import { endingText } from "../words.js";

/** @import {Game} from "../game.js" */

/** A first visit is left alone for this long, unless a move comes sooner. */
const QUIET_MS = 5000;

/** @param {Game} game */
export function mountEnding(game) {
  let [isAsked, hasMoved] = [false, false];

  function load() {
    if (isAsked) return;
    isAsked = true;
    import("./card.js")
      .then(({ mountCard }) => mountCard(game, () => hasMoved))
      // The ending works without it, and the next move asks again.
      .catch(() => (isAsked = false));
  }

  setTimeout(load, QUIET_MS);
  game.on(({ type }) => {
    const { over, started } = game.run;
    hasMoved ||= type === "placed";
    if (!isAsked && started && ["opened", "placed", "replaced"].includes(type)) afterPaint(load);
    if (!over) return;
    setText(find(".ending-why p"), endingText(game));
    setAttributes(find(".ending .review"), { href: `${SITE_PATH}runs/${game.client.replica.id}/review/` });
  });
}
