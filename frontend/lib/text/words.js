/** How the page says things. */

import { starScores } from "../../engine/rules/record.js";
import { formatList, formatLongList } from "./formats.js";
import { gettext, ngettext, pgettext } from "./gettext.js";

/** @import {Edition, Piece} from "../../engine/rules/edition.js" */
/** @import {Spot} from "../../engine/rules/board.js" */
/** @import {Region} from "../../engine/rules/regions.js" */
/** @import {Replica} from "../../sync/replica.js" */
/** @import {Game} from "../../play/game.js" */

export const MODE_NAMES = {
  // Translators: The usual mode.
  standard: gettext("Standard"),
  // Translators: A mode with no score.
  zen: gettext("Zen"),
  // Translators: A mode, played for the longest combo.
  hunt: gettext("Combo hunt"),
  pure: gettext("No hints"),
};

/** @type {Record<Region["kind"], (number: number) => string>} */
const REGION_NAMES = {
  // Translators: An item in a list after a colon.
  row: (row) => gettext("row %(row)s", { row }),
  // Translators: An item in a list after a colon.
  column: (column) => gettext("column %(column)s", { column }),
  // Translators: An item in a list after a colon.
  box: (box) => gettext("box %(box)s", { box }),
};

/** @param {Region[]} regions */
export const regionNames = (regions) =>
  formatList(regions.map(({ kind, number }) => REGION_NAMES[kind](number + 1)));

/** By id and title, so that a host's own words stay as written. @type {Record<string, string>} */
const EDITION_TITLES = {
  "classic Classic": pgettext("edition", "Classic"),
  "burst Burst": pgettext("edition", "Burst"),
  "boxes Boxes": pgettext("edition", "Boxes"),
  "streak Streak": pgettext("edition", "Streak"),
  "grand Grand": pgettext("edition", "Grand"),
};

/** @param {Edition} edition */
const editionTitle = ({ rules }) => EDITION_TITLES[`${rules.id} ${rules.title}`] ?? rules.title;

/** @param {Replica} replica Whether its rules came in a file, under the name of one of this site's games. */
export const hasOtherRules = ({ summary, edition }) => summary.edition !== edition.id;

/** @param {Replica} replica */
export const gameTitle = (replica) =>
  hasOtherRules(replica)
    ? // Translators: A game that has the name of one of this site's, but came in a file with different rules.
      gettext("%(edition)s (other rules)", { edition: editionTitle(replica.edition) })
    : editionTitle(replica.edition);

/** In order. Two are named by their points, so show `starName`. @type {Record<string, string>} */
export const STAR_NAMES = {
  "first-piece": gettext("First piece"),
  "first-line": gettext("First line"),
  // Translators: A star, for clearing two lines at once.
  double: gettext("Double"),
  // Translators: A star, for clearing a row and a column at once.
  cross: gettext("Cross"),
  "ten-lines": gettext("Ten lines"),
  "score-300": "",
  "score-600": "",
  // Translators: A star, for three games with no undo or hints.
  "three-runs": gettext("Three clean games"),
};

/** @type {(edition: Edition, star: string) => string} */
export const starName = (edition, star) =>
  STAR_NAMES[star] || ngettext("%(count)s point", "%(count)s points", starScores(edition)[star]);

/** @param {Game["run"]} run Whether its points are spoken of. */
export const isScored = ({ mode, setup }) => mode !== "zen" && !setup;

/** @param {number} grace How many more moves may clear nothing without ending the combo. */
export const graceText = (grace) =>
  grace === 0
    ? gettext("Clear a line now to keep the combo.")
    : ngettext("The combo can wait %(count)s move.", "The combo can wait %(count)s moves.", grace);

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const twoDigits = (/** @type {number} */ part) => `${Math.floor(part) % 60}`.padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** @param {Spot} spot The values for a message that names it. */
export const placeValues = ({ row, col }) => ({ row: row + 1, column: col + 1 });

/** @typedef {Pick<Piece, "shape" | "height" | "width" | "offsets">} Shape */
/** @typedef {[kind: string, name?: string]} ShapeWords The name also says which way it faces. */

// Translators: The names of pieces have no article. This one is shaped like the letter.
const T = pgettext("piece", "T");
const LONG_T = pgettext("piece", "long T");
const CUP = pgettext("piece", "cup");
/** Shapes by their rows, for those that no rule below describes. @type {Record<string, ShapeWords>} */
const NAMED_SHAPES = {
  "### .#.": [T, pgettext("piece", "T, stem down")],
  ".#. ###": [T, pgettext("piece", "T, stem up")],
  ".# ## .#": [T, pgettext("piece", "T, stem left")],
  "#. ## #.": [T, pgettext("piece", "T, stem right")],
  "### .#. .#.": [LONG_T, pgettext("piece", "long T, stem down")],
  ".#. .#. ###": [LONG_T, pgettext("piece", "long T, stem up")],
  "..# ### ..#": [LONG_T, pgettext("piece", "long T, stem left")],
  "#.. ### #..": [LONG_T, pgettext("piece", "long T, stem right")],
  ".## ##.": [pgettext("piece", "flat S")],
  "#. ## .#": [pgettext("piece", "upright S")],
  "##. .##": [pgettext("piece", "flat Z")],
  ".# ## #.": [pgettext("piece", "upright Z")],
  ".#. ### .#.": [pgettext("piece", "plus")],
  "#.# ###": [CUP, pgettext("piece", "cup, open at the top")],
  "### #.#": [CUP, pgettext("piece", "cup, open at the bottom")],
  "## #. ##": [CUP, pgettext("piece", "cup, open to the right")],
  "## .# ##": [CUP, pgettext("piece", "cup, open to the left")],
};

/** @type {(kind: string, row: number, col: number) => ShapeWords} */
const bent = (kind, row, col) => [
  kind,
  [
    // Translators: The kind is a name such as "corner of 3".
    pgettext("piece", "%(kind)s, bend at top left", { kind }),
    pgettext("piece", "%(kind)s, bend at top right", { kind }),
    pgettext("piece", "%(kind)s, bend at bottom left", { kind }),
    pgettext("piece", "%(kind)s, bend at bottom right", { kind }),
  ][2 * row + col],
];

/**
 * It never reads the id, so it suits a host's own pieces too.
 * @param {Shape} piece
 * @returns {ShapeWords}
 */
function shapeWords({ shape, height, width, offsets }) {
  const squares = offsets.length;
  const sizes = { height, width };
  if (squares === 1) return [pgettext("piece", "single square")];
  if (squares === height * width) {
    if (height === 1)
      // Translators: The name of a piece, by its number of squares.
      return [ngettext("horizontal bar of %(count)s", "horizontal bar of %(count)s", squares)];
    // Translators: The name of a piece, by its number of squares.
    if (width === 1) return [ngettext("vertical bar of %(count)s", "vertical bar of %(count)s", squares)];
    if (height === width) return [pgettext("piece", "%(height)s by %(width)s square", sizes)];
    return [
      pgettext("piece", "block"),
      pgettext("piece", "block, %(width)s wide and %(height)s tall", sizes),
    ];
  }
  if (squares === height && squares === width) {
    if (shape.every((text, row) => text[row] === "#"))
      // Translators: The name of a piece, from top left to bottom right.
      return [ngettext("falling diagonal of %(count)s", "falling diagonal of %(count)s", squares)];
    if (shape.every((text, row) => text[width - 1 - row] === "#"))
      // Translators: The name of a piece, from bottom left to top right.
      return [ngettext("rising diagonal of %(count)s", "rising diagonal of %(count)s", squares)];
  }
  const row = [0, height - 1].findIndex((edge) => !shape[edge].includes("."));
  const col = [0, width - 1].findIndex((edge) => shape.every((text) => text[edge] === "#"));
  if (row >= 0 && col >= 0 && squares === height + width - 1) {
    if (height === width)
      // Translators: The name of a piece, by its number of squares.
      return bent(ngettext("corner of %(count)s", "corner of %(count)s", squares), row, col);
    if (height > width)
      // Translators: The name of a piece, by its number of squares.
      return bent(ngettext("upright L of %(count)s", "upright L of %(count)s", squares), row, col);
    // Translators: The name of a piece, by its number of squares.
    return bent(ngettext("flat L of %(count)s", "flat L of %(count)s", squares), row, col);
  }
  const [square, gap] = [pgettext("part of a piece", "square"), pgettext("part of a piece", "gap")];
  const rows = formatLongList(
    shape.map((text) => [...text].map((mark) => (mark === "#" ? square : gap)).join(" ")),
  );
  return (
    NAMED_SHAPES[shape.join(" ")] ?? [
      pgettext("piece", "shape"),
      pgettext("piece", "shape, with the rows: %(rows)s", { rows }),
    ]
  );
}

/** @param {Shape} piece */
export function pieceName(piece) {
  const [kind, name = kind] = shapeWords(piece);
  return name;
}

/** @param {Shape} piece Named whichever way it faces. */
export const pieceKind = (piece) => shapeWords(piece)[0];

/**
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 */
export const handNames = (edition, hand) =>
  formatLongList(hand.flatMap((id) => (id ? pieceName(edition.pieces[id]) : [])));

/** @param {Pick<Game, "position"> & Partial<Game>} game Nothing is said of a match that went its whole length. */
export const endingText = ({ position, run }) =>
  position.placements / 3 === run?.hands
    ? ""
    : [
        gettext("The last piece fits nowhere."),
        gettext("Neither piece fits."),
        gettext("None of the three pieces fits."),
      ][position.hand.filter(Boolean).length - 1];
