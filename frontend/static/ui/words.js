/** How the page says things. */

import { gettext } from "../text/gettext.js";

/** @import {Edition, Piece} from "../rules/edition.js" */
/** @import {Spot} from "../rules/board.js" */
/** @import {Game} from "./game.js" */

export const MODE_NAMES = {
  standard: gettext("Standard"),
  zen: gettext("Zen"),
  hunt: gettext("Combo hunt"),
  pure: gettext("No hints"),
};

/** @type {Record<string, string>} */
export const STAR_NAMES = {
  "first-piece": gettext("First piece"),
  "first-line": gettext("First line"),
  double: gettext("Double"),
  cross: gettext("Cross"),
  "ten-lines": gettext("Ten lines"),
  "score-300": gettext("300 points"),
  "score-600": gettext("600 points"),
  "three-runs": gettext("Three clean games"),
};

/** @param {Game["run"]} run Whether its points are spoken of. */
export const isScored = ({ mode, setup }) => mode !== "zen" && !setup;

/** @param {string} text */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const twoDigits = (/** @type {number} */ part) => `${Math.floor(part) % 60}`.padStart(2, "0");
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  return `${hours}${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** @param {Spot} spot */
export const placeName = ({ row, col }) =>
  gettext("row %(row)s, column %(column)s", { row: row + 1, column: col + 1 });

/** @typedef {Pick<Piece, "shape" | "height" | "width" | "offsets">} Shape */
/** @typedef {[kind: string, detail?: string]} ShapeWords */

/** Shapes by their rows, for those that no rule below describes. @type {Record<string, ShapeWords>} */
const NAMED_SHAPES = {
  "### .#.": [gettext("T"), gettext("stem down")],
  ".#. ###": [gettext("T"), gettext("stem up")],
  ".# ## .#": [gettext("T"), gettext("stem left")],
  "#. ## #.": [gettext("T"), gettext("stem right")],
  ".## ##.": [gettext("flat S")],
  "#. ## .#": [gettext("upright S")],
  "##. .##": [gettext("flat Z")],
  ".# ## #.": [gettext("upright Z")],
  ".#. ### .#.": [gettext("plus")],
  "#.# ###": [gettext("cup"), gettext("open at the top")],
  "### #.#": [gettext("cup"), gettext("open at the bottom")],
  "## #. ##": [gettext("cup"), gettext("open to the right")],
  "## .# ##": [gettext("cup"), gettext("open to the left")],
};
const BENDS = [
  [gettext("bend at top left"), gettext("bend at top right")],
  [gettext("bend at bottom left"), gettext("bend at bottom right")],
];

/**
 * It never reads the id, so it suits a host's own pieces too.
 * @param {Shape} piece
 * @returns {ShapeWords}
 */
function shapeWords({ shape, height, width, offsets }) {
  const squares = offsets.length;
  const sizes = { squares, height, width };
  if (squares === 1) return [gettext("single square")];
  if (squares === height * width) {
    if (height === 1) return [gettext("horizontal bar of %(squares)s", sizes)];
    if (width === 1) return [gettext("vertical bar of %(squares)s", sizes)];
    if (height === width) return [gettext("%(height)s by %(width)s square", sizes)];
    return [gettext("block"), gettext("%(width)s wide and %(height)s tall", sizes)];
  }
  const row = [0, height - 1].findIndex((edge) => !shape[edge].includes("."));
  const col = [0, width - 1].findIndex((edge) => shape.every((text) => text[edge] === "#"));
  if (row >= 0 && col >= 0 && squares === height + width - 1) {
    if (height === width) return [gettext("corner of %(squares)s", sizes), BENDS[row][col]];
    const kind =
      height > width ? gettext("upright L of %(squares)s", sizes) : gettext("flat L of %(squares)s", sizes);
    return [kind, BENDS[row][col]];
  }
  const rows = shape.map((text) =>
    [...text].map((mark) => (mark === "#" ? gettext("square") : gettext("gap"))).join(" "),
  );
  return (
    NAMED_SHAPES[shape.join(" ")] ?? [
      gettext("shape"),
      gettext("with the rows: %(rows)s", { rows: rows.join("; ") }),
    ]
  );
}

/** @param {Shape} piece */
export const pieceName = (piece) => shapeWords(piece).join(", ");

/** @param {Shape} piece Named whichever way it faces. */
export const pieceKind = (piece) => shapeWords(piece)[0];

/**
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 */
export const handNames = (edition, hand) =>
  hand.flatMap((id) => (id ? pieceName(edition.pieces[id]) : [])).join("; ");

/** @param {Game} game */
export const endingText = ({ position }) =>
  [
    gettext("The last piece fits nowhere."),
    gettext("Neither piece fits."),
    gettext("None of the three pieces fits."),
  ][position.hand.filter(Boolean).length - 1];
