/** The status line counts those who are watching the run. */

import { create, find, findAll } from "../../lib/dom.js";
import { SITE_PATH } from "../../lib/site.js";
import { forThisRun } from "../../play/additions.js";
import { followFeed } from "../feeds/index.js";

/** @param {import("../../play/game.js").Game} game */
export function mount(game) {
  if (findAll(".status [data-part]").length > 0) return;
  const count = forThisRun(game, create("span", "watchers", "", { "data-part": "watchers" }));
  find(".status").append(count);
  followFeed(`${SITE_PATH}feed/watchers/${game.replica.id}/`, count, undefined, "");
}
