/** Steps through a run: the board, the hand, the scrubber, the step keys and autoplay. */

import { fillAndClear, fitsAnywhere } from "../../rules/board.js";
import { formatNumber, gettext, ngettext } from "../../text/gettext.js";
import { clamp } from "../aim.js";
import { createBoard } from "../board/board.js";
import { drawPiece } from "../board/pieces.js";
import { closest, find, findAll, setAttributes, setText } from "../dom.js";
import { pieceName } from "../words.js";
import { drawChart } from "./chart.js";

/** @import {RunHistory} from "../../coach/run-history.js" */
/** @import {Edition} from "../../rules/edition.js" */

const AUTOPLAY_MS = 600;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Replay {
  #root;
  /** @type {HTMLInputElement} */
  #scrubber;
  #autoplay = 0;
  /** Whether the viewer has moved, after which nothing moves for them. */
  isTouched = false;
  /** Whether the move that was made next is previewed. */
  showsMove = () => true;
  onShow = () => {};

  /**
   * @param {HTMLElement} root Holds the board, the hand, the controls and the chart.
   * @param {Edition} edition
   * @param {RunHistory} runHistory
   */
  constructor(root, edition, runHistory) {
    this.#root = root;
    this.#scrubber = find(".timeline input", root);
    this.board = createBoard(find(".stage", root), { edition });
    this.edition = edition;
    this.runHistory = runHistory;
    /** How many placements have been made in the position on show. */
    this.index = runHistory.placements.length;
    this.#scrubber.oninput = () => this.goTo(this.#scrubber.valueAsNumber);
    for (const button of findAll("[data-step]", this.#root))
      button.onclick = () => this.goTo(this.index + Number(button.dataset.step));
    find("[data-autoplay]", this.#root).onclick = () => this.#setAutoplay(!this.#autoplay);
    addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in STEPS) this.goTo(this.index + STEPS[event.key]);
      else if (event.key === " " && !closest(event, "button, a")) this.#setAutoplay(!this.#autoplay);
      else return;
      event.preventDefault();
    });
    drawChart(find(".timeline", this.#root), runHistory);
    this.show(this.index);
  }

  /** @param {number} index */
  goTo(index) {
    this.#setAutoplay(false);
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    const { edition, runHistory } = this;
    const last = runHistory.placements.length;
    this.index = clamp(index, last);
    const { board, hand, score } = runHistory.positions[this.index];
    const [slot, row, col] = (this.showsMove() && runHistory.placements[this.index]) || [];
    const piece = slot === undefined ? null : edition.pieces[hand[slot] ?? ""];
    const move = piece && row !== undefined && col !== undefined;
    const preview = move
      ? { ...fillAndClear(edition, board, piece, row, col), piece, spot: { row, col }, isLegal: true }
      : null;
    this.board.show(board, { preview });
    for (const [number, element] of findAll(".slot", this.#root).entries()) {
      const held = edition.pieces[hand[number] ?? ""];
      element.replaceChildren(held ? drawPiece(held) : "");
      setAttributes(element, {
        "data-piece": held?.id,
        "data-stuck": Boolean(held) && !fitsAnywhere(edition, board, held),
        "data-next": number === slot,
        "aria-label": held ? pieceName(held) : gettext("placed"),
      });
    }
    const place = ngettext("%(done)s of %(count)s move", "%(done)s of %(count)s moves", last, {
      done: formatNumber(this.index),
    });
    Object.assign(this.#scrubber, {
      max: last,
      value: this.index,
      ariaValueText: gettext("%(place)s, score %(score)s", { place, score }),
    });
    setText(find(".replay-place", this.#root), place);
    setText(find(".replay-score", this.#root), formatNumber(score));
    const along = `${(100 * this.index) / Math.max(1, last)}%`;
    setAttributes(find(".timeline line", this.#root), { x1: along, x2: along });
    this.onShow();
  }

  /** @param {boolean} isOn */
  #setAutoplay(isOn) {
    const last = this.runHistory.placements.length;
    this.isTouched = true;
    clearInterval(this.#autoplay);
    const step = () => (this.index + 1 < last ? this.show(this.index + 1) : this.goTo(last));
    this.#autoplay = isOn ? setInterval(step, AUTOPLAY_MS) : 0;
    setAttributes(find("[data-autoplay]", this.#root), { "aria-pressed": `${isOn}` });
    if (isOn && this.index === last) this.show(0);
  }
}
