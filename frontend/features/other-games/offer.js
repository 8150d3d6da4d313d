/** Burst and Boxes as two small pictures, each until a piece has been placed in it. */

import { hasGoal } from "../../engine/rules/setup.js";
import { create, createSvg } from "../../lib/dom.js";
import { SITE_PATH, storage } from "../../lib/site.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { RecordBook } from "../../sync/records.js";

/** @import {Game} from "../../play/game.js" */
/** @import {Offer} from "../../play/types.js" */

const records = new RecordBook(storage);

/** In a picture's rows a letter is a hue, "." is an empty square and ":" is one in a shaded box. */
const GAMES = [
  { id: "burst", title: pgettext("edition", "Burst"), rows: "..c.. .gc.. aaaaa .ec.f .ec.f" },
  { id: "boxes", title: pgettext("edition", "Boxes"), rows: "hhh::: hhh::: hh.::g :::..g :b:... :bb..." },
];

/** @param {string[]} rows */
function picture(rows) {
  const side = rows.length * 10 + 4;
  const svg = createSvg("svg", { viewBox: `-3 -3 ${side} ${side}`, "aria-hidden": "true" });
  for (const [row, marks] of rows.entries()) {
    for (const [col, mark] of [...marks].entries()) {
      const look = mark === ":" ? { class: "shaded" } : { "data-hue": mark !== "." && mark };
      svg.append(createSvg("rect", { x: col * 10, y: row * 10, width: 8.5, height: 8.5, rx: 2, ...look }));
    }
  }
  return svg;
}

// Translators: Before the names of other games. At most seven letters.
const element = create("div", "other-games", "", { role: "group", "aria-label": gettext("Also try") });
element.append(create("span", "", gettext("Also try"), { "aria-hidden": "true" }));
const links = GAMES.map(({ id, title, rows }) => {
  const link = create("a", "button quiet", title, { href: `${SITE_PATH}play/${id}/`, "data-edition": id });
  link.prepend(picture(rows.split(" ")));
  return element.appendChild(link);
});

/**
 * @param {Game} game
 * @returns {Offer | undefined}
 */
export function offer({ extras, run }) {
  // The first piece earns a star.
  for (const [index, { id }] of GAMES.entries()) links[index].hidden = records.get(id).stars.length > 0;
  return extras?.live || run.hands || hasGoal(run) || links.every(({ hidden }) => hidden)
    ? undefined
    : { importance: 10, element };
}
