/** Links marked `data-panel` open over the game. What that needs loads on first use. */

import { closest, findAll } from "./dom.js";
import { SITE_PATH } from "./site.js";

/** @import {Game} from "./game.js" */

/** @param {Game} game */
export function mountPanelLinks(game) {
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
    const apologise = () =>
      game.emit({ type: "said", text: "That needs the server, which is out of reach." });
    import("./panel.js").then(({ openPanel }) => openPanel(link.href, apologise), apologise);
  });
}
