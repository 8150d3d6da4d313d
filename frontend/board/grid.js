/** A board's squares as elements. */

import { EMPTY, fillAndClear, fits } from "../engine/rules/board.js";
import { create, setAttributes, setVariables } from "../lib/dom.js";
import { gettext } from "../lib/text/gettext.js";
import { placeValues } from "../lib/text/words.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Edition, Piece} from "../engine/rules/edition.js" */
/** @import {Region} from "../engine/rules/regions.js" */
/** @typedef {{piece: Piece, spot: Spot, isLegal: boolean, cleared: Region[]}} Preview */

/** @type {(edition: Edition, board: string, piece: Piece, spot: Spot) => Preview} */
export function previewOf(edition, board, piece, spot) {
  const isLegal = fits(edition, board, piece, spot.row, spot.col);
  const cleared = isLegal ? fillAndClear(edition, board, piece, spot.row, spot.col).cleared : [];
  return { piece, spot, isLegal, cleared };
}

/** @type {(spot: Spot, isFilled: boolean, isCovered: boolean) => string} */
function squareName(spot, isFilled, isCovered) {
  const place = placeValues(spot);
  if (isCovered)
    return isFilled
      ? gettext("Row %(row)s, column %(column)s, filled, under the piece", place)
      : gettext("Row %(row)s, column %(column)s, empty, under the piece", place);
  return isFilled
    ? gettext("Row %(row)s, column %(column)s, filled", place)
    : gettext("Row %(row)s, column %(column)s, empty", place);
}

/** @type {(edition: Edition, piece: Piece, spot: Spot) => number[]} */
const squaresUnder = ({ size }, piece, { row, col }) =>
  piece.offsets.map((offset) => row * size + col + offset);

export class Grid {
  /** @type {HTMLElement[]} */
  squares = [];
  /** @type {string[]} What each square last showed, so that only changes touch the page. */
  #drawn = [];
  /** The size and the boxes that the squares were built for. */
  #built = "";

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} stage
   */
  constructor(element, stage) {
    this.element = element;
    this.stage = stage;
  }

  /**
   * @param {Edition} edition
   * @param {string} board
   * @param {Preview | null} preview
   */
  draw(edition, board, preview = null) {
    const { size, boxes } = edition.rules;
    if (this.#built !== `${size} ${boxes}`) this.#build(size, boxes);
    const covered = new Set(preview && squaresUnder(edition, preview.piece, preview.spot));
    /** @type {(string | undefined)[]} A box comes after the lines, and so shows whole where they cross it. */
    const clearing = [];
    for (const { kind, squares } of preview?.cleared ?? [])
      for (const index of squares) clearing[index] = kind === "box" ? kind : "";
    for (const [index, square] of this.squares.entries()) {
      const isFilled = board[index] !== EMPTY;
      const ghost = covered.has(index) && (preview?.isLegal ? "fits" : "blocked");
      const hue = isFilled ? board[index] : ghost && preview?.piece.hue;
      const look = `${isFilled} ${hue} ${ghost} ${clearing[index]}`;
      if (this.#drawn[index] === look) continue;
      this.#drawn[index] = look;
      const spot = { row: Math.floor(index / size), col: index % size };
      const [name, { box }] = [squareName(spot, isFilled, covered.has(index)), square.dataset];
      setAttributes(square, {
        "data-filled": isFilled,
        "data-preview": ghost,
        "data-clearing": clearing[index],
        // Translators: Read out, as in "Row 1, column 2, filled, in box 1".
        "aria-label": box ? gettext("%(square)s, in box %(box)s", { square: name, box }) : name,
      });
      setAttributes(square.children[0], { "data-hue": hue });
    }
  }

  /**
   * @param {number} size
   * @param {number} [boxes] The side of a box.
   */
  #build(size, boxes) {
    this.#built = `${size} ${boxes}`;
    setVariables(this.stage, { size, box: boxes ?? size });
    setAttributes(this.element, { "data-boxes": boxes });
    this.#drawn = [];
    this.squares = [];
    const rows = Array.from({ length: size }, (_, row) => {
      const element = create("div", "", "", { role: "row" });
      for (let col = 0; col < size; col++) {
        const square = element.appendChild(create("div", "square"));
        const id = this.element.id && `${this.element.id}-${row}-${col}`;
        setAttributes(square, { role: "gridcell", id: id || null, "data-row": row, "data-col": col });
        if (boxes) {
          const [down, across] = [Math.floor(row / boxes), Math.floor(col / boxes)];
          const box = (down * size) / boxes + across + 1;
          setAttributes(square, { "data-box": box, "data-shaded": (down + across) % 2 === 1 });
        }
        square.append(create("i", "tile"));
        this.squares.push(square);
      }
      return element;
    });
    this.element.replaceChildren(...rows);
  }
}
