/** On the map: the player's endings that still wait to be saved. */

import { drawBoardPicture } from "../../../board/picture.js";
import { find, findAll, setAttributes, setText } from "../../../lib/dom.js";
import { addressOfCode } from "../../../lib/open-puzzle.js";
import { dateFormat } from "../../../lib/text/formats.js";
import { gettext, ngettext } from "../../../lib/text/gettext.js";
import { MOST_WAITING } from "../../../sync/puzzles/own-puzzles.js";
import { ownPuzzles, sendOwnPuzzles } from "../own-list.js";
import { marks } from "../progress.js";

/** @import {OwnPuzzle} from "../../../sync/puzzles/own-puzzles.js" */

/** More would push the chapters out of sight, so the rest wait behind a button. */
const SHOWN_AT_FIRST = 4;

const days = dateFormat({ day: "numeric", month: "short" });
let [shown, showsAll] = ["", false];

/**
 * @param {HTMLElement} section
 * @param {OwnPuzzle} puzzle
 * @param {number} index
 */
function itemFor(section, { code, created }, index) {
  const template = /** @type {HTMLTemplateElement} */ (find("template", section));
  const item = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const day = days.format(created);
  const values = { number: index + 1, day };
  drawBoardPicture(find(".board-picture", item), code);
  setText(find(".aside", item), day);
  setAttributes(find("a", item), {
    href: addressOfCode(code),
    // Translators: The last hand of a lost game, kept as a puzzle. The day is like "3 May".
    "aria-label": gettext("Ending %(number)s, from %(day)s", values),
  });
  const button = find("button", item);
  // Translators: Removes that puzzle from the list.
  setAttributes(button, { "aria-label": gettext("Dismiss ending %(number)s, from %(day)s", values) });
  button.onclick = () => {
    ownPuzzles.dismiss(code);
    sendOwnPuzzles();
    showOwnPuzzles();
    const links = findAll("li a", section);
    (links[index] ?? links.at(-1) ?? find(".endless-link")).focus({ preventScroll: true });
  };
  return item;
}

export function showOwnPuzzles() {
  const [section, entries] = [find(".own-puzzles"), marks.all()];
  const waiting = ownPuzzles.listed.filter(({ code }) => !entries.get(code)?.mark).slice(0, MOST_WAITING);
  const first = showsAll ? waiting : waiting.slice(0, SHOWN_AT_FIRST);
  const more = find("[data-show-all]", section);
  more.hidden = first.length === waiting.length;
  // Translators: Puzzles.
  setText(more, ngettext("Show %(count)s more", "Show %(count)s more", waiting.length - first.length));
  more.onclick = () => {
    showsAll = true;
    showOwnPuzzles();
    findAll("li a", section)[SHOWN_AT_FIRST]?.focus();
  };
  const codes = first.map(({ code }) => code).join();
  // Drawing the same list again would drop the focus.
  if (codes === shown) return;
  shown = codes;
  section.hidden = first.length === 0;
  find("ul", section).replaceChildren(...first.map((puzzle, index) => itemFor(section, puzzle, index)));
}
