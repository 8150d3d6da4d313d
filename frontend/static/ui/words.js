/** How the page says things. */

import { gettext } from "../text/gettext.js";

/** @import {Edition, Piece} from "../rules/edition.js" */
/** @import {Spot} from "../rules/board.js" */
/** @import {Game} from "./game.js" */

export const MODE_NAMES = { standard: "Standard", zen: "Zen", hunt: "Streak hunt", pure: "No hints" };

/** @type {Record<string, string>} */
export const STAR_NAMES = {
  "first-piece": "First piece",
  "first-line": "First line",
  double: "Double",
  cross: "Cross",
  "ten-lines": "Ten lines",
  "score-300": "300 points",
  "score-600": "600 points",
  "three-runs": "Three clean runs",
};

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
export const placeName = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

/** Shapes by their rows, for those that no rule below describes. @type {Record<string, string>} */
const NAMED_SHAPES = {
  "### .#.": "T, stem down",
  ".#. ###": "T, stem up",
  ".# ## .#": "T, stem left",
  "#. ## #.": "T, stem right",
  ".## ##.": "flat S",
  "#. ## .#": "upright S",
  "##. .##": "flat Z",
  ".# ## #.": "upright Z",
  ".#. ### .#.": "plus",
  "#.# ###": "cup, open at the top",
  "### #.#": "cup, open at the bottom",
  "## #. ##": "cup, open to the right",
  "## .# ##": "cup, open to the left",
};

/**
 * A name that tells the shape. It never reads the id, so it suits a host's own pieces too.
 * @param {Pick<Piece, "shape" | "height" | "width" | "offsets">} piece
 */
export function pieceName({ shape, height, width, offsets }) {
  const squares = offsets.length;
  if (squares === 1) return "single square";
  if (squares === height * width) {
    if (height === 1 || width === 1) return `${height === 1 ? "horizontal" : "vertical"} bar of ${squares}`;
    return height === width ? `${height} by ${width} square` : `block, ${width} wide and ${height} tall`;
  }
  const row = [0, height - 1].findIndex((edge) => !shape[edge].includes("."));
  const col = [0, width - 1].findIndex((edge) => shape.every((text) => text[edge] === "#"));
  if (row >= 0 && col >= 0 && squares === height + width - 1) {
    const kind =
      height === width ? `corner of ${squares}` : `${height > width ? "upright" : "flat"} L of ${squares}`;
    return `${kind}, bend at ${["top", "bottom"][row]} ${["left", "right"][col]}`;
  }
  const rows = shape.map((text) => [...text].map((mark) => (mark === "#" ? "square" : "gap")).join(" "));
  return NAMED_SHAPES[shape.join(" ")] ?? `shape with the rows: ${rows.join("; ")}`;
}

/**
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 */
export const handNames = (edition, hand) =>
  hand.flatMap((id) => (id ? pieceName(edition.pieces[id]) : [])).join("; ");

/** @param {Game} game */
export function endingText({ run, position, client }) {
  const left = position.hand.filter(Boolean).length;
  const why = [
    gettext("The last piece fits nowhere."),
    gettext("Neither piece fits."),
    gettext("None of the three pieces fits."),
  ][left - 1];
  // A streak is over by the ending, but a score must still stand.
  const isBest =
    client.holdsBest && (run.mode === "hunt" || (run.mode !== "zen" && position.score === client.best));
  return isBest ? `${why} ${gettext("Your best yet!")}` : why;
}
