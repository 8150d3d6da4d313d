/** A board too small to play on: the rival's during a match, and both at its ending. */

import { EMPTY } from "../../engine/rules/board.js";
import { create, createSvg, EASE_OUT, setAttributes } from "../../lib/dom.js";

const PITCH = 10;
const LANDING_MS = 220;
const CLEARING_MS = 420;

export class SmallBoard {
  element = create("span", "match-board", "", { dir: "ltr", "aria-hidden": "true" });
  #tiles;

  /** @param {import("../../engine/rules/edition.js").Edition} edition */
  constructor({ size, rules: { boxes } }) {
    const picture = createSvg("svg", { viewBox: `0 0 ${size * PITCH - 1} ${size * PITCH - 1}` });
    this.#tiles = Array.from({ length: size * size }, (_, index) => {
      const [row, col] = [Math.floor(index / size), index % size];
      const place = { x: col * PITCH, y: row * PITCH, width: PITCH - 1, height: PITCH - 1, rx: 2 };
      const isShaded = boxes && (Math.floor(row / boxes) + Math.floor(col / boxes)) % 2 === 1;
      picture.append(createSvg("rect", { ...place, class: isShaded ? "socket shaded" : "socket" }));
      return picture.appendChild(createSvg("rect", place));
    });
    this.element.append(picture);
  }

  /**
   * @param {string} board
   * @param {number[]} lit Squares to point out. The others then stand back.
   */
  show(board, lit = []) {
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    setAttributes(this.element, { "data-pointing-out": lit.length > 0 });
    for (const [index, tile] of this.#tiles.entries()) {
      const isFilled = board[index] !== EMPTY;
      setAttributes(tile, { "data-on": isFilled, "data-lit": lit.includes(index) });
      // An emptied square keeps its hue, in which it fades.
      if (isFilled) setAttributes(tile, { "data-hue": board[index] });
    }
  }

  /**
   * A piece lands, and then its lines go.
   * @param {string} full The board before they go.
   * @param {string} board
   * @param {number[]} landed
   */
  play(full, board, landed) {
    this.show(full);
    this.show(board);
    for (const [index, tile] of this.#tiles.entries()) {
      const isCleared = full[index] !== EMPTY && board[index] === EMPTY;
      if (isCleared) {
        const keyframes = { opacity: [1, 1, 0], transform: ["none", "scale(1.2)", "scale(.2)"] };
        tile.animate(keyframes, { delay: LANDING_MS, duration: CLEARING_MS, fill: "backwards" });
      }
      if (!landed.includes(index)) continue;
      const keyframes = { opacity: [0, 1], transform: ["scale(1.9)", "none"] };
      tile.animate(keyframes, { duration: LANDING_MS, easing: EASE_OUT });
    }
  }
}
