/** The Puzzles page: one next thing to play, the other ways to play, and the journey. */

import { drawBoardPicture } from "../../../board/picture.js";
import { find, findAll, setAttributes, setText } from "../../../lib/dom.js";
import { createIcon } from "../../../lib/icon.js";
import { followMap } from "../../../lib/live-map.js";
import { storage } from "../../../lib/site.js";
import { formatNumber, gettext, ngettext } from "../../../lib/text/gettext.js";
import { Outbox } from "../../../sync/outbox.js";
import { FIRST_TRY, UNSOLVED } from "../../../sync/puzzles/puzzle-marks.js";
import { endless, learnEndless } from "../endless.js";
import { ownPuzzles, sendOwnPuzzles } from "../own-list.js";
import { marks } from "../progress.js";
import { showOwnPuzzles } from "./own-puzzles.js";

/** @import {Mark} from "../../../sync/puzzles/puzzle-marks.js" */
/**
 * @typedef {object} Progress The server's word. The offline copy of the map has none.
 * @property {Record<string, Mark>} marks
 * @property {string} latest
 * @property {import("../endless.js").ServedEndless} endless
 * @property {typeof ownPuzzles.listed} own
 * @property {string[]} ownKept The codes of all that it keeps, waiting or not.
 * @property {{stars: Record<string, number>, latest: string}} adventure
 * @property {{title: string, text: string, address: string, has_begun: boolean} | null} set By a group.
 *
 * @typedef {{title: string, text: string, address: string, picture: Element | string, hasBegun: boolean}} Lead
 *   A picture may be a puzzle's code.
 * @typedef {{learn(served: Progress["adventure"]): void, next(): Lead | undefined, standing(): string}} Adventure
 */

/** By mark. */
const LOOKS = [
  { solved: null, icon: "", label: (/** @type {string} */ name) => name },
  {
    solved: "solved",
    icon: "tick",
    // Translators: The name is that of a puzzle.
    label: (/** @type {string} */ name) => gettext("%(name)s, solved", { name }),
  },
  {
    solved: "first-try",
    icon: "star",
    label: (/** @type {string} */ name) => gettext("%(name)s, solved on the first try", { name }),
  },
];

/** @param {HTMLElement} tile */
const codeOf = (tile) => tile.dataset.linkCode ?? "";

/** @type {(tile: HTMLElement, mark: Mark) => void} */
function showMark(tile, mark) {
  const { solved, icon, label } = LOOKS[mark];
  setAttributes(tile, { "data-solved": solved, "aria-label": label(tile.dataset.name ?? "") });
  tile.querySelector(".icon")?.remove();
  if (icon) tile.prepend(createIcon(icon));
}

/** @param {Lead} lead */
function showLead({ title, text, address, picture, hasBegun }) {
  const card = find(".up-next");
  setText(find("h2", card), title);
  setText(find("p", card), text);
  // Translators: A verb, on a button. It opens the next thing to play.
  setText(find("a span", card), hasBegun ? gettext("Go on") : gettext("Start"));
  setAttributes(find("a", card), { href: address });
  if (typeof picture === "string") drawBoardPicture(find(".board-picture", card), picture);
  else find(".board-picture", card).replaceChildren(picture);
}

/** @type {(tile: HTMLElement | undefined, hasBegun: boolean) => Lead} With no tile, the whole journey is solved. */
function leadTo(tile, hasBegun) {
  const idea = tile?.dataset.lesson ?? tile?.closest(".chapters > li")?.querySelector("p")?.textContent;
  return {
    title: tile?.dataset.name ?? gettext("You have solved them all!"),
    text: idea ?? gettext("There is always another one in Endless."),
    address: (tile ?? find(".endless-link")).getAttribute("href") ?? "",
    picture: tile ? codeOf(tile) : createIcon("crown"),
    hasBegun,
  };
}

/** @returns {Lead} Its next puzzle. */
function showJourney() {
  const [tiles, entries] = [findAll("a[data-puzzle]"), marks.all()];
  const markOf = (/** @type {HTMLElement} */ tile) => entries.get(codeOf(tile))?.mark ?? UNSOLVED;
  const { latest } = marks;
  const start = Math.max(0, tiles.map(codeOf).indexOf(latest));
  const upcoming = [...tiles.slice(start), ...tiles].find((tile) => markOf(tile) === UNSOLVED);
  // One chapter is unfolded for the player. Those that they unfold themselves stay so.
  const marked = tiles.find((tile) => tile.hasAttribute("aria-current"));
  if (marked !== upcoming) {
    marked?.closest("details")?.removeAttribute("open");
    upcoming?.closest("details")?.setAttribute("open", "");
  }
  for (const tile of tiles) {
    showMark(tile, markOf(tile));
    setAttributes(tile, { "aria-current": tile === upcoming && "step" });
  }
  for (const chapter of findAll(".chapters > li")) {
    const own = findAll("a[data-puzzle]", chapter);
    const solved = own.filter(markOf).length;
    setText(find("[data-chapter-tally]", chapter), `${formatNumber(solved)} / ${formatNumber(own.length)}`);
    setAttributes(chapter, { "data-done": solved === own.length });
  }
  const solved = tiles.filter(markOf).length;
  const firstTries = tiles.filter((tile) => markOf(tile) === FIRST_TRY).length;
  const total = formatNumber(tiles.length);
  setText(
    find('[data-tally="solved"]'),
    // Translators: Puzzles.
    ngettext("%(count)s of %(total)s solved", "%(count)s of %(total)s solved", solved, { total }),
  );
  setText(
    find('[data-tally="first-try"]'),
    ngettext("%(count)s first try", "%(count)s first tries", firstTries),
  );
  setAttributes(find(".tally"), { "data-empty": solved === 0 });
  return leadTo(
    upcoming,
    tiles.some((tile) => entries.has(codeOf(tile))),
  );
}

function showEndless() {
  const { level, best } = endless.standing;
  if (!endless.hasBegun) return;
  const link = find(".endless-link");
  const values = { level: formatNumber(level), levels: link.dataset.levels ?? "" };
  const text = best
    ? ngettext(
        "Level %(level)s of %(levels)s. Your best is %(count)s first try in a row.",
        "Level %(level)s of %(levels)s. Your best is %(count)s first tries in a row.",
        best,
        values,
      )
    : gettext("Level %(level)s of %(levels)s.", values);
  setText(find(".aside", link), text);
}

/** @param {Adventure} adventure */
export function mountMap(adventure) {
  /** @type {Progress["set"]} Only the server knows of it. */
  let set = null;

  /** @param {Progress} served */
  function learn(served) {
    marks.mergeFromServer(served.marks);
    if (served.latest && new Outbox(storage).runs().size === 0) marks.latest = served.latest;
    learnEndless(served.endless);
    ownPuzzles.mergeFromServer(served.own, served.ownKept);
    adventure.learn(served.adventure);
    set = served.set;
  }

  function show() {
    const journey = showJourney();
    showLead(
      (set && { ...set, hasBegun: set.has_begun, picture: createIcon("together") }) ??
        adventure.next() ??
        journey,
    );
    if (adventure.standing()) setText(find(".adventure-link .aside"), adventure.standing());
    showEndless();
    showOwnPuzzles();
  }

  learnEndless();
  const keys = /^(puzzle-|stage-|endless|own-puzzles)/;
  followMap({
    learn,
    show,
    keys,
    knowsNothing: marks.all().size === 0 && !adventure.standing(),
    send: sendOwnPuzzles,
  });
}
