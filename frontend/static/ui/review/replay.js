/** Steps through a story: the board, the hand, the scrubber, the step keys and autoplay. */

import { fillAndClear, fitsAnywhere } from "../../rules/board.js";
import { clamp } from "../aim.js";
import { closest, find, findAll, setAttributes, setText } from "../dom.js";
import { Grid } from "../grid.js";
import { drawPiece } from "../pieces.js";
import { figure, pieceName } from "../words.js";
import { drawChart } from "./chart.js";

/** @import {Story} from "../../coach/story.js" */
/** @import {Edition} from "../../rules/edition.js" */

const AUTOPLAY_MS = 600;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Replay {
  #grid = new Grid(find(".replay .board"));
  /** @type {HTMLInputElement} */
  #scrubber = find(".timeline input");
  #autoplay = 0;
  /** Whether the viewer has moved, after which nothing moves for them. */
  isTouched = false;
  /** Whether the move that was made next is previewed. */
  showsMove = () => true;
  onShow = () => {};

  /**
   * @param {Edition} edition
   * @param {Story} story
   */
  constructor(edition, story) {
    this.edition = edition;
    this.story = story;
    /** How many placements have been made in the position on show. */
    this.index = story.placements.length;
    this.#scrubber.oninput = () => this.goTo(this.#scrubber.valueAsNumber);
    for (const button of findAll("[data-step]"))
      button.onclick = () => this.goTo(this.index + Number(button.dataset.step));
    find("[data-autoplay]").onclick = () => this.#setAutoplay(!this.#autoplay);
    addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in STEPS) this.goTo(this.index + STEPS[event.key]);
      else if (event.key === " " && !closest(event, "button, a")) this.#setAutoplay(!this.#autoplay);
      else return;
      event.preventDefault();
    });
    drawChart(find(".timeline"), story);
    this.show(this.index);
  }

  /** @param {number} index */
  goTo(index) {
    this.#setAutoplay(false);
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    const { edition, story } = this;
    const last = story.placements.length;
    this.index = clamp(index, last);
    const { board, hand, score } = story.positions[this.index];
    const [slot, row, col] = (this.showsMove() && story.placements[this.index]) || [];
    const piece = slot === undefined ? null : edition.pieces[hand[slot] ?? ""];
    const move = piece && row !== undefined && col !== undefined;
    const preview = move
      ? { ...fillAndClear(edition, board, piece, row, col), piece, spot: { row, col }, isLegal: true }
      : null;
    this.#grid.draw(edition, board, preview);
    for (const [number, element] of findAll(".replay .slot").entries()) {
      const held = edition.pieces[hand[number] ?? ""];
      element.replaceChildren(held ? drawPiece(held) : "");
      setAttributes(element, {
        "data-piece": held?.id,
        "data-stuck": Boolean(held) && !fitsAnywhere(edition, board, held),
        "data-next": number === slot,
        "aria-label": held ? pieceName(held) : "placed",
      });
    }
    const place = `${figure(this.index)} of ${figure(last)} placed`;
    Object.assign(this.#scrubber, {
      max: last,
      value: this.index,
      ariaValueText: `${place}, score ${score}`,
    });
    setText(find(".replay-place"), place);
    setText(find(".replay-score"), figure(score));
    const along = `${(100 * this.index) / Math.max(1, last)}%`;
    setAttributes(find(".timeline line"), { x1: along, x2: along });
    this.onShow();
  }

  /** @param {boolean} isOn */
  #setAutoplay(isOn) {
    const last = this.story.placements.length;
    this.isTouched = true;
    clearInterval(this.#autoplay);
    const step = () => (this.index + 1 < last ? this.show(this.index + 1) : this.goTo(last));
    this.#autoplay = isOn ? setInterval(step, AUTOPLAY_MS) : 0;
    setAttributes(find("[data-autoplay]"), { "aria-pressed": `${isOn}` });
    if (isOn && this.index === last) this.show(0);
  }
}
