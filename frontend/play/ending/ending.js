/** The ending as the first page holds it: its headline, and the ways on. The rest loads during play. */

import { afterPaint } from "../../lib/after-paint.js";
import { closest, find, setAttributes, setText } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { SITE_PATH } from "../../lib/site.js";
import { ngettext } from "../../lib/text/gettext.js";
import { isScored } from "../../lib/text/words.js";

/** @import {Feature, Page} from "../types.js" */

/** A first visit is left alone for this long, unless a move comes sooner. */
const QUIET_MS = 5000;

/**
 * More opens the rest of the ending in a dialog. A wide screen shows it beside the board instead.
 * @param {Page} page
 */
function mountSheet({ game, board }) {
  /** @type {HTMLDialogElement} */
  const sheet = find(".ending-sheet");
  const rest = find(".ending-rest");
  find(".ending-more").onclick = () => {
    sheet.append(rest);
    sheet.showModal();
  };
  sheet.onclose = () => sheet.open || sheet.before(rest);
  // It closes before the choice acts, which may open another dialog.
  sheet.onclick = (event) => {
    if (event.target === sheet || closest(event, "a, button:not([aria-live])")) sheet.close();
  };
  game.on(() => {
    if (game.run.over && game.kind.ending) return;
    sheet.close();
    if (document.activeElement?.closest(".ending, .ending-rest")) board.focus();
  });
}

/**
 * @param {Page} page
 * @param {import("../../sync/client.js").Client} client
 * @param {Feature[]} features
 */
export function mountEnding(page, client, features) {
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
    mountCard(game, client, features, hasMoved, wayOut);
  }

  mountSheet(page);
  setTimeout(() => game.kind.ending && load(), QUIET_MS);
  game.on(({ type }) => {
    const { over, started } = game.run;
    if (!game.kind.ending) return;
    hasMoved ||= type === "placed";
    if (!isAsked && started && ["opened", "placed", "replaced"].includes(type)) afterPaint(load);
    if (!over) return;
    if (!hasCard) {
      const points = ngettext("%(count)s point", "%(count)s points", game.position.score);
      setText(find(".ending-headline"), game.ending.headline ?? "");
      setText(find(".ending-detail"), isScored(game.run) ? points : "");
    }
    setAttributes(find(".ending-rest .review"), { href: `${SITE_PATH}runs/${game.replica.id}/review/` });
  });
}
