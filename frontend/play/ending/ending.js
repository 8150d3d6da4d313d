/** The ending as the first page holds it: why the run is over, and the ways on. The rest loads during play. */

import { afterPaint } from "../../lib/after-paint.js";
import { find, setAttributes, setText } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { SITE_PATH } from "../../lib/site.js";
import { ngettext } from "../../lib/text/gettext.js";
import { endingText, isScored } from "../../lib/text/words.js";

/** @import {Feature, Page} from "../types.js" */

/** A first visit is left alone for this long, unless a move comes sooner. */
const QUIET_MS = 5000;

/**
 * @param {Page} page
 * @param {Feature[]} features
 */
export function mountEnding(page, features) {
  const { game } = page;
  let [isAsked, hasCard, hasMoved] = [false, false, false];

  async function load() {
    if (isAsked) return;
    isAsked = true;
    const [{ mountCard }, wayOut] = await Promise.all([
      loadModule(() => import("./card.js")),
      features.find(({ loadWayOut }) => loadWayOut)?.loadWayOut?.(page),
      loadFile("play/ending/ending-story.css"),
    ]);
    hasCard = true;
    mountCard(game, hasMoved, wayOut);
  }

  setTimeout(() => game.kind.ending && load(), QUIET_MS);
  game.on(({ type }) => {
    const { over, started } = game.run;
    if (!game.kind.ending) return;
    hasMoved ||= type === "placed";
    if (!isAsked && started && ["opened", "placed", "replaced"].includes(type)) afterPaint(load);
    if (!over) return;
    if (!hasCard) {
      const points = ngettext("You made %(count)s point.", "You made %(count)s points.", game.position.score);
      setText(find(".ending-detail"), isScored(game.run) ? points : "");
    }
    setText(find(".ending-why p"), endingText(game));
    setAttributes(find(".ending .review"), { href: `${SITE_PATH}runs/${game.replica.id}/review/` });
  });
}
