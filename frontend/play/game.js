/** The controller. Every input calls it and every view listens to it; it touches no element itself. */

import { isPassingBest, momentOf } from "../board/moment.js";
import { fitsAnywhere } from "../engine/rules/board.js";
import { modeMeasure } from "../engine/rules/record.js";
import { refusalOf } from "../engine/rules/run.js";
import { keptExtras } from "./kept-extras.js";
import { SOLO } from "./kind.js";
import { Selection } from "./selection.js";

/** @import {Outcome, Placement, Position} from "../engine/rules/position.js" */
/** @import {Mode, Op} from "../engine/rules/run.js" */
/** @import {Setup} from "../engine/rules/setup.js" */
/** @import {Client} from "../sync/client.js" */
/** @import {Replica} from "../sync/replica.js" */
/** @import {EndlessStart, Notice, Notes} from "../sync/types.js" */
/** @import {Moment} from "../board/moment.js" */
/** @import {EndingParts, Feature, Kind} from "./types.js" */

/**
 * @typedef {{type: "placed", outcome: Outcome, before: Position, stars: string[], moment: Moment, isRemote: boolean}} Placed
 * @typedef {{type: "said", text: string} | {type: "notice", notice: Notice}} Told
 * @typedef {"opened" | "held" | "aimed" | "explored" | "released" | "refused" | "paused" | "status"} Plain
 * @typedef {"undone" | "restarted" | "replaced"} Jump The position changed without a placement.
 * @typedef {Placed | Told | {type: Plain | Jump}} GameEvent
 */

export class Game {
  #client;
  #features;
  /** @type {((event: GameEvent) => void)[]} */
  #listeners = [];
  /** @type {WeakMap<Replica, Kind["ending"]>} */
  #endings = new WeakMap();
  #shown;
  selection = new Selection(this, (event) => this.#emit(event));
  /** @type {Kind} That of the run on show. */
  kind = SOLO;
  isPaused = false;

  /**
   * @param {Client} client
   * @param {Feature[]} features
   */
  constructor(client, features) {
    this.#client = client;
    this.#features = features;
    this.#shown = this.position;
    client.onChange = (outcome) => this.#follow(outcome);
    client.onNotice = (notice) => this.notify(notice);
  }

  /** The run on show, with its id, its summary and its place in the log. */
  get replica() {
    return this.#client.replica;
  }

  get edition() {
    return this.replica.edition;
  }

  get run() {
    return this.replica.run;
  }

  get position() {
    return this.run.position;
  }

  get record() {
    return this.#client.record;
  }

  /** The best of the run's own mode. */
  get best() {
    return this.#client.best;
  }

  get holdsBest() {
    return this.#client.holdsBest;
  }

  get isNewcomer() {
    return !this.run.started && !this.#client.records.hasAnyStar;
  }

  get saveState() {
    return this.#client.saveState;
  }

  /** What only this browser knows of the run. */
  get notes() {
    return this.#client.store.notesOf(this.replica.id);
  }

  /** What the run is besides solo play, as last heard from the server. */
  get extras() {
    return keptExtras(this.#features, this.replica.id, this.notes);
  }

  /** What its kind puts into the run's ending. */
  get ending() {
    return (this.#endings.get(this.replica) ?? this.kind.ending)?.(this) ?? {};
  }

  /** @param {Notes} notes */
  note(notes) {
    this.#client.store.note(this.replica.id, notes);
  }

  /** Saves the run's active time. */
  saveTime() {
    this.#client.heartbeat();
  }

  /** Resolves once the server has every move, or has been tried in vain. */
  untilTried() {
    return this.#client.untilTried();
  }

  /** @param {number | null} slot */
  pieceIn(slot) {
    const id = slot === null ? null : this.position.hand[slot];
    return id ? this.edition.pieces[id] : null;
  }

  /** @param {number} slot */
  hasRoomFor(slot) {
    const piece = this.pieceIn(slot);
    return piece !== null && fitsAnywhere(this.edition, this.position.board, piece);
  }

  /** @param {Op} op */
  can(op) {
    return !this.isPaused && !refusalOf(this.run, op) && (op !== "hint" || this.kind.hint !== null);
  }

  /** @param {(event: GameEvent) => void} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  /** @param {string} text For the message line. */
  say(text) {
    this.#emit({ type: "said", text });
  }

  /** @param {Notice} notice */
  notify(notice) {
    this.#emit({ type: "notice", notice });
  }

  /** @param {string} text For a notice, which stays until it is dismissed and may hold a link. */
  tell(text, address = "", label = "") {
    this.notify({ kind: "onward", text, address, label });
  }

  /** Has the views draw again, after something beside the position has changed. */
  refresh() {
    this.#emit({ type: "status" });
  }

  /**
   * For an ending that depends on what loads later. Call it again when there is more to say.
   * @param {() => EndingParts} describe Asked each time that the ending of the run on show is drawn.
   */
  supplyEnding(describe) {
    this.#endings.set(this.replica, describe);
    this.refresh();
  }

  /**
   * @param {Exclude<Op, "restart">} op
   * @param {Placement} [placement]
   */
  command(op, placement) {
    const { position: before, record, best, notes } = this;
    const applied = this.isPaused ? null : this.#client.play(op, placement);
    if (!applied) return false;
    const { outcome } = applied;
    if (outcome) {
      const stars = this.record.stars.filter((star) => !record.stars.includes(star));
      const moment = momentOf(this.edition, outcome, {
        earnsStar: stars.length > 0,
        passesBest: this.kind.keepsScore && !this.run.rewound && this.#noteBest(before, best, notes),
        isOver: this.run.over,
        holdsBest: this.run.over && this.kind.isWon(this),
      });
      this.selection.cursor = { row: outcome.placement[1], col: outcome.placement[2] };
      this.#show({ type: "placed", outcome, before, stars, moment, isRemote: false });
    } else if (op === "hint") this.refresh();
    else this.#show({ type: "undone" });
    return true;
  }

  /**
   * Shows the views the run in hand, or else another.
   * @param {Replica} [replica]
   * @param {Notes} [notes] For the run.
   */
  open(replica, notes) {
    if (replica) this.#client.show(replica);
    if (notes) this.note(notes);
    this.kind = this.#features.find(({ kind }) => kind?.claims(this))?.kind ?? SOLO;
    this.isPaused = this.#isNotedPaused;
    this.#show({ type: "opened" });
  }

  /** @param {Mode} mode */
  openNew(mode) {
    this.#client.newGame(mode);
    this.open();
  }

  /**
   * @param {Setup} setup On the rules of the run on show.
   * @param {Notes} [notes]
   * @param {EndlessStart} [start]
   */
  openSetup(setup, notes, start) {
    this.#client.startSetup(setup, undefined, start);
    this.open(undefined, notes);
  }

  /**
   * Opens a practice run on the same deal, and leaves this one as it is.
   * @param {Notes} [notes] For the new run.
   */
  dealAgain(notes) {
    // Practice shows the pieces to come, as a review does, and likewise counts as a hint.
    if (this.replica.isPostable) this.#client.play("hint");
    this.#client.startDealAgain();
    this.open(undefined, notes);
    this.#emit({ type: "restarted" });
  }

  /** Takes this same run back to its start. */
  startOver() {
    this.#setPaused(false);
    if (this.#client.play("restart")) this.#show({ type: "restarted" });
  }

  togglePause() {
    if (this.run.over && !this.isPaused) return;
    this.#setPaused(!this.isPaused);
    this.#show({ type: "paused" });
  }

  /** Takes over the time and the pause that another tab has stored for this run. */
  followClock() {
    const { replica } = this;
    const held = this.#client.store.list({ run: replica.id })[0];
    replica.ms = Math.max(replica.ms, held?.ms ?? 0);
    if (this.isPaused === this.#isNotedPaused) return;
    this.isPaused = !this.isPaused;
    this.#show({ type: "paused" });
  }

  get #isNotedPaused() {
    return Boolean(this.notes.isPaused) && !this.run.over;
  }

  /**
   * Returns whether the placement just made passed the best, and notes it if so.
   * @param {Position} before
   * @param {number} best Before the placement, as the notes are.
   * @param {Notes} notes
   */
  #noteBest(before, best, notes) {
    const { run } = this;
    const [from, to] = [modeMeasure({ ...run, position: before }), modeMeasure(run)];
    const isPassing = isPassingBest(run.mode, from, to, best, notes);
    if (isPassing) this.note({ hasPassedBest: true });
    return isPassing;
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    if (isPaused !== this.isPaused) this.note({ isPaused });
    this.isPaused = isPaused;
  }

  /** @param {Outcome | null} [outcome] A placement made elsewhere. */
  #follow(outcome) {
    const [before, now] = [this.#shown, this.position];
    const isSame =
      before.board === now.board && `${before.hand}` === `${now.hand}` && before.score === now.score;
    if (outcome) {
      const moment = momentOf(this.edition, outcome);
      this.#show({ type: "placed", outcome, before, stars: [], moment, isRemote: true });
    } else if (isSame) this.refresh();
    else this.#show({ type: "replaced" });
  }

  /** @param {GameEvent} event */
  #show(event) {
    this.#shown = this.position;
    this.selection.clear();
    this.#emit(event);
  }

  /** @param {GameEvent} event */
  #emit(event) {
    for (const listener of this.#listeners) listener(event);
  }
}
