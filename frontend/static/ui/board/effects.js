/**
 * Motion. The board is already true when these start: they are drawn over it from the difference,
 * so input never waits for them and any jump simply drops them.
 */

import { EMPTY, squaresOfLines } from "../../rules/board.js";
import { afterPaint } from "../after-paint.js";
import { create, EASE_OUT, setAttributes, setVariables, wantsMotion } from "../dom.js";
import { drawPiece } from "./pieces.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Outcome, Position} from "../../rules/position.js" */

const RIPPLE_MS = 150;
const VANISH_MS = 200;

export class Effects {
  #layer = create("div", "effects");
  #grid;
  /** Rises with every stop, so that an animation which was waiting for its frame never starts. */
  #stops = 0;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} grid
   */
  constructor(stage, grid) {
    this.#grid = grid;
    setAttributes(this.#layer, { "aria-hidden": "true" });
    stage.append(this.#layer);
  }

  /**
   * @param {Edition} edition
   * @param {Outcome} outcome
   * @param {Position} before
   * @param {boolean} showsPoints
   */
  play(edition, outcome, before, showsPoints) {
    if (document.hidden || !wantsMotion()) return;
    const [beams, stops] = [this.#showBeams(edition.size, outcome), this.#stops];
    afterPaint(() => {
      if (stops !== this.#stops) return;
      for (const beam of beams) beam.remove();
      this.#showPlacement(edition, outcome, before, showsPoints);
    });
  }

  stop() {
    this.#stops++;
    this.#layer.replaceChildren();
  }

  /**
   * Plays an animation on a new element at a point of the board, and removes it afterward.
   * @param {HTMLElement} element
   * @param {{row: number, col: number}} point
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} options
   */
  #flash(element, point, keyframes, options) {
    setVariables(element, point);
    this.#layer.append(element);
    element.animate(keyframes, { easing: EASE_OUT, fill: "both", ...options }).onfinish = () =>
      element.remove();
  }

  /**
   * Lights up the cleared lines, which would otherwise be blank until their tiles start to ripple.
   * @param {number} size
   * @param {Outcome} outcome
   */
  #showBeams(size, { rows, cols }) {
    const areas = [
      ...rows.map((row) => ({ row, col: 0, rows: 1, cols: size })),
      ...cols.map((col) => ({ row: 0, col, rows: size, cols: 1 })),
    ];
    return areas.map((area) => {
      const beam = this.#layer.appendChild(create("b", "beam"));
      setVariables(beam, area);
      return beam;
    });
  }

  /**
   * @param {Edition} edition
   * @param {Outcome} outcome
   * @param {Position} before
   * @param {boolean} showsPoints
   */
  #showPlacement(edition, outcome, before, showsPoints) {
    const { size } = edition;
    const { rows, cols, points, position } = outcome;
    const piece = edition.pieces[outcome.piece];
    const [, row, col] = outcome.placement;
    const centre = { row: row + (piece.height - 1) / 2, col: col + (piece.width - 1) / 2 };
    const lines = rows.length + cols.length;
    const weight = Math.min(5, lines + Math.min(position.streak, edition.spec.streak_cap) - 1);

    if (lines === 0) {
      // A copy settles, since moving the board's own tiles would lay their rows out again.
      this.#flash(drawPiece(piece), { row, col }, { transform: ["scale(1.12)", "none"] }, { duration: 170 });
      return;
    }
    for (const index of squaresOfLines(edition, rows, cols)) {
      const point = { row: Math.floor(index / size), col: index % size };
      const tile = create("i", "tile");
      tile.dataset.hue = before.board[index] === EMPTY ? piece.hue : before.board[index];
      const spin = weight > 1 ? (index % 2 ? 20 : -20) * weight : 0;
      const transform = ["none", `scale(${1.1 + weight * 0.05})`, `scale(.1) rotate(${spin}deg)`];
      const delay = (Math.hypot(point.row - centre.row, point.col - centre.col) / size) * RIPPLE_MS;
      this.#flash(
        tile,
        point,
        { transform, opacity: [1, 1, 0] },
        { duration: VANISH_MS, delay, easing: "ease-in-out" },
      );
    }

    const burst = { transform: ["scale(.5)", `scale(${3 + weight * 2})`], opacity: [0.9, 0] };
    this.#flash(create("b", "burst"), centre, burst, { duration: 420 });
    if (showsPoints) {
      const label = create("b", "points", `+${points}`);
      setVariables(label, { weight });
      const inside = { row: Math.max(1.2, centre.row), col: Math.max(1, Math.min(size - 2, centre.col)) };
      const transform = ["scale(.5)", "translateY(-.4em)", "translateY(-.6em)", "translateY(-1em)"];
      this.#flash(label, inside, { transform, opacity: [0, 1, 1, 0] }, { duration: 900, easing: "ease-out" });
    }
    if (weight > 1) {
      const thump = ["none", `translateY(${weight}px)`, `translateY(${-weight / 2}px)`, "none"];
      this.#grid.animate({ transform: thump }, 240);
    }
  }
}
