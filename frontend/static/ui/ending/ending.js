/** The ending as the first page holds it: why the run is over, and the ways on. The rest loads during play. */

import { find, setAttributes, setText } from "../dom.js";
import { suppliedEnding } from "../ending-parts.js";
import { SITE_PATH } from "../site.js";
import { endingText } from "../words.js";

/** @import {Game} from "../game.js" */

/** @param {Game} game */
export function mountEnding(game) {
  game.on(() => {
    if (!game.run.over) return;
    setText(find(".ending-why p"), endingText(game));
    setAttributes(find(".ending .review"), { href: `${SITE_PATH}runs/${game.client.replica.id}/review/` });
    const { headline = "", detail = "", content, primary } = suppliedEnding(game);
    setText(find(".ending-headline"), headline);
    setText(find(".ending-detail"), detail);
    primary?.classList.add("primary", "onward");
    for (const [selector, part] of /** @type {const} */ ([
      [".ending-supplied", content],
      [".ending-primary", primary],
    ]))
      if (find(selector).firstChild !== (part ?? null))
        find(selector).replaceChildren(...(part ? [part] : []));
    find(".ending [data-action=new]").classList.toggle("primary", !primary);
  });
}
