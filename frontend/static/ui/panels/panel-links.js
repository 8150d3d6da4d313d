/** Links marked `data-panel` open over the game. What that needs loads on first use. */

import { gettext } from "../../text/gettext.js";
import { closest, findAll } from "../dom.js";
import { SITE_PATH } from "../site.js";

/** @import {Game} from "../game.js" */

/**
 * @param {Game} game
 * @param {HTMLDialogElement} dialog
 */
export function mountPanelLinks(game, dialog) {
  /** @type {((address: string) => Promise<void>) | undefined} */
  let openPanel;
  const apologise = () =>
    game.emit({ type: "said", text: gettext("That needs the server, which is out of reach.") });

  game.on(({ type }) => {
    if (type !== "opened") return;
    for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("a[data-panel]"))) {
      if (link.hasAttribute("data-share"))
        link.pathname = `${SITE_PATH}runs/${game.client.replica.id}/share/`;
      link.search = `edition=${game.edition.id}`;
    }
  });
  addEventListener("click", (event) => {
    const link = closest(event, "a[data-panel]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    import("./panel.js").then(({ createPanel }) => {
      openPanel ??= createPanel(dialog, apologise);
      return openPanel(link.href);
    }, apologise);
  });
}
