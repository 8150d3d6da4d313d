/** How far the player has come, as the server and this browser know it between them. */

import { SITE_PATH, storage } from "../../lib/site.js";
import { ngettext } from "../../lib/text/gettext.js";
import { Outbox } from "../../sync/outbox.js";
import { StageStars } from "../../sync/puzzles/stage-stars.js";

/**
 * @typedef {{stars: Record<string, number>, latest: string}} ServedProgress
 * @typedef {{worlds: import("../../sync/types.js").World[], stages: Record<string, {title: string, board: string}>}} Trail
 */

export const stageStars = new StageStars(storage);

/** @param {string} id */
export const stageAddress = (id) => `${SITE_PATH}adventure/${id}/`;

/** @param {ServedProgress} served */
export function learnStars({ stars, latest }) {
  if (new Outbox(storage).runs().size > 0) return stageStars.raise(stars);
  stageStars.replace(stars);
  if (latest) stageStars.latest = latest;
}

/** @type {(count: number, total: string) => string} */
export const stagesWon = (count, total) =>
  ngettext("%(count)s of %(total)s stages won", "%(count)s of %(total)s stages won", count, { total });
