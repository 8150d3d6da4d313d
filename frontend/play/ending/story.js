/** The part of the ending that tells the run: its best, its highlights and its stars. */

import { create, setAttributes, setVariables } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { SITE_PATH } from "../../lib/site.js";
import { formatList, joinSentences } from "../../lib/text/formats.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { gameTitle, STAR_NAMES, starName } from "../../lib/text/words.js";
import { nextStar } from "./next-star.js";

/** @import {Game} from "../game.js" */
/** @import {Standing} from "./against-best.js" */

/**
 * A bar as long as the best, filled as far as the run got. A notch marks a best that was beaten.
 * @param {Standing} standing
 */
export function meter({ value, best, beaten }) {
  const bar = create("div", "ending-meter", "", { "data-beaten": Boolean(beaten) });
  setVariables(bar, { reached: value / best, beaten: (beaten ?? 0) / best });
  return bar;
}

/** @param {[label: string, value: string][]} figures */
export const highlightTiles = (figures) =>
  figures.map(([label, value]) => {
    const tile = create("div");
    tile.append(create("dt", "", label), create("dd", "", value));
    return tile;
  });

/**
 * @param {Game} game
 * @param {string[]} earned The stars that this run brought.
 */
export function starsLink({ edition, record, replica, run }, earned) {
  const all = Object.keys(STAR_NAMES);
  const row = create("span", "ending-star-row");
  const count = { earned: record.stars.length, all: all.length };
  setAttributes(row, { role: "img", "aria-label": gettext("Stars: %(earned)s of %(all)s.", count) });
  for (const index of all.keys()) {
    const isEarned = index < record.stars.length;
    const isNew = isEarned && index >= record.stars.length - earned.length;
    setAttributes(row.appendChild(createIcon("star")), { "data-earned": isEarned, "data-new": isNew });
  }
  const words = create("span");
  const names = formatList(earned.map((star) => starName(edition, star)));
  if (names)
    words.append(
      create("b", "", ngettext("New star: %(names)s", "New stars: %(names)s", earned.length, { names })),
    );
  const next = nextStar(edition, record, run);
  const ahead = next
    ? joinSentences([gettext("Next star: %(name)s.", { name: starName(edition, next.star) }), next.advice])
    : gettext("You have every star in %(edition)s.", { edition: gameTitle(replica) });
  words.append(create("span", "", ahead));
  const link = create("a");
  setAttributes(link, { "data-panel": true, href: `${SITE_PATH}stars/?edition=${replica.summary.edition}` });
  link.append(row, words);
  return link;
}
