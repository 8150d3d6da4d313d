/** Steps through a run: the board, the hand, the scrubber, the step keys and autoplay. */

import { clamp } from "../../board/aim.js";
import { createBoard } from "../../board/board.js";
import * as flourishes from "../../board/flourishes.js";
import { previewOf } from "../../board/grid.js";
import { drawPiece } from "../../board/pieces.js";
import { drawCarried } from "../../board/things/carried.js";
import { forecastOf, mountForecast } from "../../board/things/forecast.js";
import { crackedAfter, mountThings, NAMED_WITH, thingsIn } from "../../board/things/squares.js";
import { fitsAnywhere } from "../../engine/rules/board.js";
import { closest, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { formatNumber, ngettext, pgettext } from "../../lib/text/gettext.js";
import { pieceName } from "../../lib/text/words.js";
import { drawChart } from "./chart.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome, Placement, Position} from "../../engine/rules/position.js" */
/** @typedef {{outcomes: Outcome[], made: number}} Variation Moves that were not played, and how many are on the board. */

const AUTOPLAY_MS = 600;
/** Long enough to read what a step does. */
const VARIATION_MS = 2000;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Replay {
  #root;
  /** @type {HTMLInputElement} */
  #scrubber;
  #drawThings;
  #drawForecast;
  #autoplay = 0;
  /** Whether the viewer has moved, after which nothing moves for them. */
  isTouched = false;
  /** @type {Variation | null} */
  variation = null;
  /** @type {number[] | undefined} The cracked ice, for a history that lacks the moves which would tell. */
  cracked;
  /** @type {(position: Position) => void} */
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
    this.#drawThings = mountThings(this.board.element);
    this.#drawForecast = mountForecast(this.board.element);
    this.edition = edition;
    this.runHistory = runHistory;
    /** How many placements have been made in the position on show. */
    this.index = runHistory.placements.length;
    this.#scrubber.oninput = () => this.goTo(this.#scrubber.valueAsNumber);
    for (const button of findAll("[data-step]", this.#root))
      button.onclick = () => this.#step(Number(button.dataset.step));
    find("[data-autoplay]", this.#root).onclick = () => this.#setAutoplay(!this.#autoplay);
    addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in STEPS) this.#step(STEPS[event.key]);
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
    this.variation = null;
    this.board.stopAnimating();
    this.show(index);
  }

  /**
   * Plays other moves from the position on show. The step controls follow them until the viewer goes elsewhere.
   * @param {Outcome[]} outcomes
   */
  playVariation(outcomes) {
    this.variation = { outcomes, made: 0 };
    this.#setAutoplay(true);
    this.show(this.index);
  }

  /** @param {number} index */
  show(index) {
    const { runHistory, variation } = this;
    const last = runHistory.placements.length;
    this.index = clamp(index, last);
    const position = variation?.outcomes[variation.made - 1]?.position ?? runHistory.positions[this.index];
    this.#draw(
      position,
      variation ? variation.outcomes[variation.made]?.placement : runHistory.placements[this.index],
    );
    const values = {
      done: formatNumber(this.index),
      score: formatNumber(runHistory.positions[this.index].score),
    };
    const place = ngettext("%(done)s of %(count)s move", "%(done)s of %(count)s moves", last, values);
    Object.assign(this.#scrubber, {
      max: last,
      value: this.index,
      ariaValueText: !runHistory.hasScore
        ? place
        : ngettext(
            "%(done)s of %(count)s move, score %(score)s",
            "%(done)s of %(count)s moves, score %(score)s",
            last,
            values,
          ),
    });
    setText(find(".replay-place", this.#root), place);
    setText(find(".replay-score", this.#root), formatNumber(position.score));
    for (const part of findAll(".replay-score, .playback p .unseen", this.#root))
      part.hidden = !runHistory.hasScore;
    const along = `${(100 * this.index) / Math.max(1, last)}%`;
    setAttributes(find(".timeline line", this.#root), { x1: along, x2: along });
    this.onShow(position);
  }

  /**
   * @param {Position} position
   * @param {Placement} [next] Previewed, with the lines that it clears.
   */
  #draw(position, next) {
    const { edition, runHistory, variation } = this;
    const { board, hand, things } = position;
    const [slot, row, col] = next ?? [-1, 0, 0];
    const piece = next && edition.pieces[hand[slot] ?? ""];
    const preview = piece && previewOf(edition, board, piece, { row, col });
    this.board.show(board, { preview });
    const tried = variation?.outcomes.slice(0, variation.made).map((outcome) => outcome.position) ?? [];
    const cracked =
      this.cracked ?? crackedAfter([...runHistory.positions.slice(0, this.index + 1), ...tried]);
    this.#drawThings(thingsIn(position, cracked));
    this.#drawForecast(forecastOf(edition, position, next));
    for (const [number, element] of findAll(".replay-hand .slot", this.#root).entries()) {
      const held = edition.pieces[hand[number] ?? ""];
      element.replaceChildren(held ? drawPiece(held) : "");
      const carried = things?.carried[number];
      drawCarried(element, carried);
      const name = held ? pieceName(held) : pgettext("place in the tray", "placed");
      setAttributes(element, {
        "data-piece": held?.id,
        "data-stuck": Boolean(held) && !fitsAnywhere(edition, board, held),
        "data-next": number === slot,
        "aria-label": typeof carried === "number" ? NAMED_WITH.gem(name) : name,
      });
    }
  }

  /** @param {number} by */
  #step(by) {
    const { variation } = this;
    if (!variation || !Number.isFinite(by)) return this.goTo(this.index + by);
    if (variation.made + by < 0) return this.goTo(this.index);
    this.#setAutoplay(false);
    this.#showVariation(variation, variation.made + by);
  }

  /**
   * @param {Variation} variation
   * @param {number} made
   */
  #showVariation(variation, made) {
    const landed = made > variation.made && variation.outcomes[variation.made];
    variation.made = clamp(made, variation.outcomes.length);
    this.board.stopAnimating();
    this.show(this.index);
    if (landed) this.board.animate(landed, { flourishes });
  }

  #advance() {
    const { variation } = this;
    if (variation) this.#showVariation(variation, variation.made + 1);
    else this.show(this.index + 1);
    if (this.#isAtEnd()) this.#setAutoplay(false);
  }

  #isAtEnd() {
    const { variation } = this;
    return variation
      ? variation.made === variation.outcomes.length
      : this.index === this.runHistory.placements.length;
  }

  /** @param {boolean} isOn */
  #setAutoplay(isOn) {
    const { variation } = this;
    this.isTouched = true;
    clearInterval(this.#autoplay);
    this.#autoplay = isOn ? setInterval(() => this.#advance(), variation ? VARIATION_MS : AUTOPLAY_MS) : 0;
    setAttributes(find("[data-autoplay]", this.#root), { "aria-pressed": `${isOn}` });
    if (!isOn || !this.#isAtEnd()) return;
    if (variation) this.#showVariation(variation, 0);
    else this.show(0);
  }
}
