/** A run as it stands, told placement by placement, with the coach's verdict on each hand as it comes in. */

import { HAND_SIZE } from "../rules/deal.js";
import { endingAt, place, startingPosition } from "../rules/position.js";
import { goalOf, listedPieces } from "../rules/setup.js";
import { runAccuracy } from "./accuracy.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Answer} from "../solver/solver.js" */
/** @import {Mark, Verdict} from "./verdicts.js" */
/** @typedef {{seq: number, op: string, slot?: number, row?: number, col?: number}} Logged */
/** @typedef {Mark & {index: number, danger: number | null}} PlacedMark At its position's index. */

const MOST_MARKED = 3;

export class RunHistory {
  /** @type {(Verdict | undefined)[]} By hand. */
  verdicts = [];
  /** @type {Answer["verdict"] | null} For a setup, once judged: whether its goal can be reached from the start. */
  reach = null;
  /** Zen and puzzles show none. */
  hasScore = true;
  /** @type {Set<number>} Those in which the player took a hint, even if they went back and played them again. */
  hintedHands = new Set();

  /**
   * Placements that were undone, or came before a restart, are no part of it.
   * @param {Edition} edition
   * @param {number} seed
   * @param {Logged[]} log
   * @param {Setup | null} [setup]
   */
  constructor(edition, seed, log, setup = null) {
    this.setup = setup;
    this.goal = goalOf(setup);
    /** The solver judges a puzzle, whose pieces are listed. The coach judges any other run, hand by hand. */
    this.isPuzzle = listedPieces(setup) !== null;
    this.isStage = this.goal?.kind === "gems";
    /** @type {Placement[]} */
    const kept = [];
    /** For each position, a `seq` at which the run stood there, to fork from. */
    this.seqs = [0];
    for (const { seq, op, slot = 0, row = 0, col = 0 } of log) {
      if (op === "place") {
        const [made, undone] = [this.seqs.length - 1, kept[this.seqs.length - 1]];
        if (`${undone}` !== `${[slot, row, col]}`) {
          kept.splice(made, Infinity, [slot, row, col]);
          for (const hand of this.hintedHands) if (hand * HAND_SIZE > made) this.hintedHands.delete(hand);
        }
      }
      if (op === "hint") this.hintedHands.add(Math.floor((this.seqs.length - 1) / HAND_SIZE));
      if (op === "place" || op === "redo") this.seqs.push(seq);
      else if (op === "undo") this.seqs.pop();
      else if (op === "restart") this.seqs = [seq];
    }
    this.placements = kept.slice(0, this.seqs.length - 1);
    this.positions = [startingPosition(edition, seed, setup)];
    for (const [index, placement] of this.placements.entries()) {
      const outcome = place(edition, seed, this.positions[index], placement, setup);
      if (!outcome) throw new Error(`placement ${index + 1} of the log is illegal`);
      this.positions.push(outcome.position);
    }
    this.handCount = Math.floor(this.placements.length / HAND_SIZE) + 1;
    const { over, outcome } = endingAt(edition, setup, this.positions[this.placements.length]);
    this.isOver = over;
    this.outcome = outcome;
  }

  /** @param {number} hand */
  positionsOf(hand) {
    return this.positions.slice(hand * HAND_SIZE, (hand + 1) * HAND_SIZE + 1);
  }

  /**
   * The danger that the player had left when this position's hand was dealt, if it is known yet.
   * @param {number} index
   */
  dangerBefore(index) {
    return index < HAND_SIZE ? 0 : (this.verdicts[Math.floor(index / HAND_SIZE) - 1]?.danger ?? null);
  }

  /** Once it is judged. A hand with a hint is not the player's own. */
  get accuracy() {
    return runAccuracy(
      this.verdicts.flatMap((verdict, hand) => (this.hintedHands.has(hand) ? [] : (verdict?.rating ?? null))),
    );
  }

  /** Verdicts come from the end backward. */
  get isJudged() {
    return this.verdicts[0] !== undefined;
  }

  /** @returns {PlacedMark[]} In order. Of the hands that were only costly, those among the costliest. */
  get marks() {
    const costliest = this.costliest.map(({ index }) => index);
    return this.#allMarks.filter(({ kind, index }) => kind !== "costly" || costliest.includes(index));
  }

  /** The few hands that cost most, the worst first. One that ended the run is the worst. */
  get costliest() {
    const fatal = this.decider?.index;
    return this.#allMarks
      .filter(({ kind }) => kind !== "bad-luck")
      .sort(
        (one, other) => Number(other.index === fatal) - Number(one.index === fatal) || other.cost - one.cost,
      )
      .slice(0, MOST_MARKED);
  }

  /** The mark that decided the run: bad luck counts only if the hand before it was not risky. */
  get decider() {
    const [before, last] = [undefined, undefined, ...this.#allMarks].slice(-2);
    if (this.isPuzzle) return last ?? null;
    if (!last || last.index < (this.handCount - 1) * HAND_SIZE) return null;
    const wasInvited = before?.kind === "risky" && before.index === last.index - HAND_SIZE;
    return last.kind === "bad-luck" && wasInvited ? before : last;
  }

  /** @returns {PlacedMark[]} */
  get #allMarks() {
    return this.verdicts.flatMap((verdict, hand) =>
      verdict?.mark
        ? [{ ...verdict.mark, index: hand * HAND_SIZE + verdict.mark.step, danger: verdict.danger }]
        : [],
    );
  }
}
