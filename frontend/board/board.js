/** A board: it shows what it is told to and reports pointing. It knows no game, so a page may have several. */

import { closest, find, setAttributes } from "../lib/dom.js";
import { Grid } from "./grid.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import * as Flourishes from "./flourishes.js" */
/** @import {Preview} from "./grid.js" */

/**
 * @typedef {object} BoardConfig
 * @property {Edition} edition
 * @property {(square: Spot) => void} [onHover] A mouse moved over a square.
 * @property {(square: Spot | null) => void} [onTap] A tap or click. A screen reader's may be on no square.
 *
 * @typedef {object} Board
 * @property {HTMLElement} element The grid, which takes the focus and whose box is the squares'.
 * @property {(edition: Edition) => void} setEdition Takes effect at the next `show`.
 * @property {(squares: string, marks?: {preview?: Preview | null, explored?: Spot | null}) => void} show
 * @property {(outcome: Outcome, options: {flourishes: typeof Flourishes}) => void} animate
 *   Plays a placement over squares that already show its result. It needs flourishes.js and its styles,
 *   which the page supplies, so that it may load them late.
 * @property {() => void} stopAnimating
 * @property {() => void} focus
 */

/** @param {Event} event */
function squareAt(event) {
  const square = closest(event, ".square")?.dataset;
  return square ? { row: Number(square.row), col: Number(square.col) } : null;
}

/**
 * @param {HTMLElement} stage A `.stage` around an empty `.board`, which carries the role and the label.
 * @param {BoardConfig} config
 * @returns {Board}
 */
export function createBoard(stage, { edition, onHover, onTap }) {
  const element = find(".board", stage);
  const grid = new Grid(element, stage);
  /** @type {Flourishes.Effects | undefined} */
  let effects;
  /** @type {HTMLElement | undefined} */
  let exploredSquare;

  // WebKit also reports a resting mouse after a scroll or a change under it, which would undo steering by key.
  let mouseAt = "";
  addEventListener("pointermove", (event) => {
    const at = `${event.clientX},${event.clientY}`;
    if (event.pointerType !== "mouse" || at === mouseAt) return;
    mouseAt = at;
    const square = closest(event, ".board") === element && squareAt(event);
    if (square) onHover?.(square);
  });
  element.addEventListener("click", (event) => onTap?.(squareAt(event)));

  return {
    element,
    setEdition(next) {
      edition = next;
    },
    show(squares, { preview = null, explored = null } = {}) {
      grid.draw(edition, squares, preview);
      exploredSquare?.classList.remove("explored");
      exploredSquare = explored ? grid.squares[explored.row * edition.size + explored.col] : undefined;
      exploredSquare?.classList.add("explored");
      setAttributes(element, { "aria-activedescendant": exploredSquare?.id });
    },
    animate(outcome, { flourishes }) {
      effects ??= new flourishes.Effects(element);
      effects.play(edition, outcome);
    },
    stopAnimating: () => effects?.stop(),
    focus() {
      // Focusing lays the page out, even if nothing changes.
      if (document.activeElement !== element) element.focus({ preventScroll: true });
    },
  };
}
