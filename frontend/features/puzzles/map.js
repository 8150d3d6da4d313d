/** The map shows what the server and this browser know between them, and follows both while it is open. */

import { drawBoardPicture } from "../../board/picture.js";
import { find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { AS_PLAYER, readJson, SITE_PATH, storage } from "../../lib/site.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { Outbox } from "../../sync/outbox.js";
import { FIRST_TRY, UNSOLVED } from "../../sync/puzzles/puzzle-marks.js";
import { endless, learnEndless } from "./endless.js";
import { showOwnPuzzles } from "./map-own.js";
import { ownPuzzles, sendOwnPuzzles } from "./own-list.js";
import { marks } from "./progress.js";

/** @import {Mark} from "../../sync/puzzles/puzzle-marks.js" */
/**
 * @typedef {object} Progress The server's word. The offline copy of the map has none.
 * @property {Record<string, Mark>} marks
 * @property {string} latest
 * @property {import("./endless.js").ServedEndless} endless
 * @property {typeof ownPuzzles.listed} own
 * @property {string[]} ownKept The codes of all that it keeps, waiting or not.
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

/** @param {ParentNode} page */
function learnFrom(page) {
  /** @type {Progress | null} */
  const served = JSON.parse(page.querySelector("#progress")?.textContent ?? "null");
  if (!served) return;
  marks.mergeFromServer(served.marks);
  if (served.latest && new Outbox(storage).runs().size === 0) marks.latest = served.latest;
  learnEndless(served.endless);
  ownPuzzles.mergeFromServer(served.own, served.ownKept);
}

/** @type {(tile: HTMLElement, mark: Mark) => void} */
function showMark(tile, mark) {
  const { solved, icon, label } = LOOKS[mark];
  setAttributes(tile, { "data-solved": solved, "aria-label": label(tile.dataset.name ?? "") });
  tile.querySelector(".icon")?.remove();
  if (icon) tile.prepend(createIcon(icon));
}

/**
 * @param {HTMLElement | undefined} tile Nothing once the whole journey is solved.
 * @param {boolean} hasBegun
 */
function showUpNext(tile, hasBegun) {
  const card = find(".up-next");
  const chapter = tile?.closest(".chapters > li");
  const idea = tile?.dataset.lesson ?? chapter?.querySelector("p")?.textContent;
  setText(find("h2", card), tile?.dataset.name ?? gettext("You have solved them all!"));
  setText(find("p", card), idea ?? gettext("There is always another one in Endless."));
  // Translators: A verb, on a button. On the map, it opens the next unsolved puzzle.
  setText(find("a span", card), tile && !hasBegun ? gettext("Start") : gettext("Go on"));
  setAttributes(find("a", card), { href: (tile ?? find(".endless-link")).getAttribute("href") });
  if (tile) drawBoardPicture(find(".board-picture", card), codeOf(tile));
  else find(".board-picture", card).replaceChildren(createIcon("crown"));
}

function showJourney() {
  const [tiles, entries] = [findAll("a[data-puzzle]"), marks.all()];
  const markOf = (/** @type {HTMLElement} */ tile) => entries.get(codeOf(tile))?.mark ?? UNSOLVED;
  const { latest } = marks;
  const start = Math.max(0, tiles.map(codeOf).indexOf(latest));
  const upcoming = [...tiles.slice(start), ...tiles].find((tile) => markOf(tile) === UNSOLVED);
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
  showUpNext(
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

function show() {
  if (storage.isStale) return location.reload();
  showJourney();
  showEndless();
  showOwnPuzzles();
}

let asked = 0;

async function refresh() {
  const turn = ++asked;
  show();
  await sendOwnPuzzles();
  const text = await fetch(`${SITE_PATH}puzzles/`, { cache: "no-store", headers: AS_PLAYER })
    .then((response) => response.text())
    .catch(() => "");
  if (turn !== asked) return;
  learnFrom(new DOMParser().parseFromString(text, "text/html"));
  show();
  sendOwnPuzzles();
}

export function mountMap() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back may show the page as it was served long ago, and the offline copy also stands in for a slow server.
  if (arrival?.type === "back_forward" || !readJson("progress")) {
    if (marks.all().size === 0) learnFrom(document);
    learnEndless();
    refresh();
  } else {
    learnFrom(document);
    show();
    sendOwnPuzzles();
  }
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("online", refresh);
  addEventListener(
    "storage",
    ({ key }) => /^(puzzle-|endless|own-puzzles|wiped)/.test(storage.keyOf(key ?? "")) && show(),
  );
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  document.addEventListener("blockfit:moves-saved", refresh);
}
