/** Links marked `data-panel` open over the game. What that needs loads on first use. */

import { closest, find, findAll } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { beginWait } from "../../lib/toast.js";

/** @import {Game} from "../../play/game.js" */

const PATIENCE_MS = 12_000;

/** @type {import("../../play/types.js").Feature} */
export const panels = { start: ({ game }) => mountPanelLinks(game, find("dialog.panel")) };

/**
 * @param {Game} game
 * @param {HTMLDialogElement} dialog
 */
function mountPanelLinks(game, dialog) {
  /** @type {ReturnType<typeof import("./panel.js").createPanel> | undefined} */
  let openPanel;
  let cancel = () => {};
  // The server leaves this cookie as it sends a newly linked device to the game.
  if (document.cookie.includes("blockfit_linked=")) loadModule(() => import("./just-linked.js"));

  /** @param {string} address */
  async function open(address) {
    cancel();
    const opening = new AbortController();
    const endWait = beginWait(PATIENCE_MS, fail);
    const stop = () => {
      endWait();
      opening.abort();
    };
    function fail() {
      if (opening.signal.aborted) return;
      stop();
      game.say(gettext("That needs the server, which is out of reach."));
    }
    cancel = stop;
    try {
      const { createPanel } = await loadModule(() => import("./panel.js"), fail);
      openPanel ??= createPanel(dialog);
      await openPanel(address, opening.signal, fail);
      endWait();
    } catch {
      fail();
    }
  }

  game.on(({ type }) => {
    // Whoever has gone back to playing no longer wants a panel over the board.
    if (type === "held") cancel();
    if (type !== "opened") return;
    for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("a[data-panel]"))) {
      if (link.hasAttribute("data-share")) link.pathname = `${SITE_PATH}runs/${game.replica.id}/share/`;
      link.search = `edition=${game.replica.summary.edition}`;
    }
  });
  addEventListener("click", (event) => {
    const link = closest(event, "a[data-panel]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link.href);
  });
}
