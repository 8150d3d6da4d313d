/** The controller. Every input calls it and every view listens to it; it touches no element itself. */

import { clamp, nearestFit, nextFit, ontoBoard } from "../board/aim.js";
import { isPassingBest, momentOf } from "../board/moment.js";
import { fillAndClear, fits, fitsAnywhere } from "../engine/rules/board.js";
import { modeMeasure } from "../engine/rules/record.js";
import { refusalOf } from "../engine/rules/run.js";
import { gettext } from "../lib/text/gettext.js";
import { keepExtras, keptExtras } from "./kept-extras.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Outcome, Placement, Position} from "../engine/rules/position.js" */
/** @import {Op} from "../engine/rules/run.js" */
/** @import {Client} from "../sync/client.js" */
/** @import {Notice, Notes} from "../sync/types.js" */
/** @import {Moment} from "../board/moment.js" */

/**
 * @typedef {{type: "placed", outcome: Outcome, before: Position, stars: string[], moment: Moment, isRemote: boolean}} Placed
 * @typedef {{type: "said", text: string} | {type: "notice", notice: Notice}} Told
 * @typedef {"opened" | "held" | "aimed" | "explored" | "released" | "refused" | "paused" | "status"} Plain
 * @typedef {"undone" | "restarted" | "replaced"} Jump The position changed without a placement.
 * @typedef {Placed | Told | {type: Plain | Jump}} GameEvent
 *
 * @typedef {object} PuzzleScreen What the other views ask of features/puzzles/screen.js.
 * @property {() => unknown} hint
 * @property {() => boolean} leaveForNewGame False where the puzzle's own edition will do.
 * @property {() => string} title
 * @property {() => string} guidance For the message line, while it has no news.
 */

/** The events after which the board and tray may show something else. */
export const POSITION_CHANGES = ["opened", "placed", "undone", "restarted", "replaced"];

export class Game {
  /** @type {((event: GameEvent) => void)[]} */
  #listeners = [];
  #shown;
  /** @type {number | null} The slot whose piece is held. */
  held = null;
  /** @type {Spot | null} Where the held piece is previewed. */
  spot = null;
  /** @type {Spot} The square that arrow keys explore while nothing is held. */
  cursor = { row: 0, col: 0 };
  isDragging = false;
  /** Whether a hint put the preview where it is. */
  isHinted = false;
  isPaused;
  /** @type {PuzzleScreen | undefined} It loads with the first run that has a setup. */
  puzzleScreen;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.#shown = this.position;
    this.isPaused = this.#isNotedPaused;
    client.onChange = (outcome) => this.#follow(outcome);
    client.onNotice = (notice) => this.emit({ type: "notice", notice });
  }

  get edition() {
    return this.client.replica.edition;
  }

  get run() {
    return this.client.replica.run;
  }

  get position() {
    return this.run.position;
  }

  /** What the run is besides solo play, as last heard from the server. */
  get extras() {
    return keptExtras(this.client.store, this.client.replica.id);
  }

  get puzzle() {
    return this.run.setup ? this.puzzleScreen : undefined;
  }

  get piece() {
    return this.pieceIn(this.held);
  }

  /** The held piece at its spot, with the lines that it would clear. */
  get preview() {
    const { piece, spot, edition, position } = this;
    if (!piece || !spot) return null;
    const isLegal = fits(edition, position.board, piece, spot.row, spot.col);
    const { rows = [], cols = [] } = isLegal
      ? fillAndClear(edition, position.board, piece, spot.row, spot.col)
      : {};
    return { piece, spot, isLegal, rows, cols };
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
    return !this.isPaused && refusalOf(this.run, op) === null;
  }

  /** @param {(event: GameEvent) => void} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  /** @param {GameEvent} event */
  emit(event) {
    for (const listener of this.#listeners) listener(event);
  }

  /**
   * @param {number} slot
   * @param {Spot | null} [spot] By default, the spot nearest the last preview or the middle where it fits.
   */
  hold(slot, spot = this.restingSpot(slot), { isHinted = false } = {}) {
    if (!this.pieceIn(slot) || !this.can("place")) return false;
    this.held = slot;
    this.spot = spot;
    this.isDragging = false;
    this.isHinted = isHinted;
    this.emit({ type: "held" });
    return true;
  }

  /** @param {number} slot */
  restingSpot(slot) {
    const { edition, position } = this;
    const piece = this.pieceIn(slot);
    if (!piece) return null;
    const middle = { row: (edition.size - piece.height) >> 1, col: (edition.size - piece.width) >> 1 };
    const wanted = ontoBoard(edition, piece, this.spot ?? middle);
    return nearestFit(edition, position.board, piece, wanted) ?? wanted;
  }

  /** Holds the first piece that has room, if none is held. Returns whether it did. */
  holdAny() {
    return this.held === null && this.hold([0, 1, 2].findIndex((slot) => this.hasRoomFor(slot)));
  }

  /** @param {Spot | null} spot */
  aim(spot) {
    if (this.held === null || (spot?.row === this.spot?.row && spot?.col === this.spot?.col)) return;
    this.spot = spot;
    this.isHinted = false;
    this.emit({ type: "aimed" });
  }

  /**
   * Moves the preview by a square or, with nothing held, the exploring cursor.
   * @param {number} down
   * @param {number} right
   */
  step(down, right) {
    if (this.isDragging) return;
    const { piece, edition } = this;
    const from = (piece && this.spot) || this.cursor;
    const to = {
      row: clamp(from.row + down, edition.size - 1),
      col: clamp(from.col + right, edition.size - 1),
    };
    if (piece) this.aim(ontoBoard(edition, piece, to));
    else if (!this.isPaused) {
      this.cursor = to;
      this.emit({ type: "explored" });
    }
  }

  /** @param {1 | -1} direction */
  jump(direction) {
    if (this.isDragging || this.holdAny() || !this.piece) return;
    const spot = nextFit(this.edition, this.position.board, this.piece, this.spot ?? this.cursor, direction);
    if (spot) this.aim(spot);
    else this.emit({ type: "said", text: gettext("That piece fits nowhere just now.") });
  }

  release() {
    if (this.held === null) return;
    this.#letGo();
    this.emit({ type: "released" });
  }

  /** Places the held piece on its preview. Returns whether it fitted. */
  place() {
    const { held, spot } = this;
    if (held === null || !spot) return false;
    const isPlaced = this.command("place", [held, spot.row, spot.col]);
    if (!isPlaced) this.emit({ type: "refused" });
    return isPlaced;
  }

  /**
   * @param {Exclude<Op, "restart">} op
   * @param {Placement} [placement]
   */
  command(op, placement) {
    const { client, position: before } = this;
    const [record, notes] = [client.record, client.store.notesOf(client.replica.id)];
    const applied = this.isPaused ? null : client.play(op, placement);
    if (!applied) return false;
    const { outcome } = applied;
    if (outcome) {
      const stars = client.record.stars.filter((star) => !record.stars.includes(star));
      const { setup, mode, over } = this.run;
      const moment = momentOf(this.edition, outcome, {
        earnsStar: stars.length > 0,
        passesBest:
          !setup && !this.run.rewound && this.#noteBest(before, record.mode_bests[mode] ?? 0, notes),
        isOver: over,
        holdsBest: setup ? this.run.outcome === "solved" : over && this.#standsAtOwnBest,
      });
      this.cursor = { row: outcome.placement[1], col: outcome.placement[2] };
      this.#show({ type: "placed", outcome, before, stars, moment, isRemote: false });
    } else if (op === "hint") this.emit({ type: "status" });
    else this.#show({ type: "undone" });
    return true;
  }

  restart() {
    const { client, extras } = this;
    // A puzzle's tries are one run, whose log then shows which was the first.
    if (this.run.setup) {
      this.#setPaused(false);
      return client.play("restart") && this.#show({ type: "restarted" });
    }
    // Practice shows the pieces to come, as a review does, and likewise counts as a hint.
    if (client.replica.isPostable) client.play("hint");
    client.startDealAgain();
    this.isPaused = false;
    const { target, challenger, terms, isOwnChallenge } = extras ?? {};
    if (target !== undefined)
      keepExtras(client.store, client.replica.id, { target, challenger, terms, isOwnChallenge });
    this.#show({ type: "opened" });
    this.emit({ type: "restarted" });
  }

  newGame() {
    if (this.puzzle?.leaveForNewGame()) return;
    // A race or a challenge sets its mode itself.
    const isModeChosen = !this.client.replica.summary.kind && this.extras?.target === undefined;
    this.open(() => this.client.newGame(isModeChosen ? this.run.mode : "standard"));
  }

  /** @param {() => void} choose Has the client show another run. */
  open(choose) {
    choose();
    this.isPaused = this.#isNotedPaused;
    this.#show({ type: "opened" });
  }

  togglePause() {
    if (this.run.over && !this.isPaused) return;
    this.#letGo();
    this.#setPaused(!this.isPaused);
    this.emit({ type: "paused" });
  }

  /** Takes over the time and the pause that another tab has stored for this run. */
  followClock() {
    const { store, replica } = this.client;
    const held = store.list({ run: replica.id })[0];
    replica.ms = Math.max(replica.ms, held?.ms ?? 0);
    if (this.isPaused === this.#isNotedPaused) return;
    this.#letGo();
    this.isPaused = !this.isPaused;
    this.emit({ type: "paused" });
  }

  get #isNotedPaused() {
    return Boolean(this.client.store.notesOf(this.client.replica.id).isPaused) && !this.run.over;
  }

  /** A streak or a calm spell is over by the ending, but a score must still stand. */
  get #standsAtOwnBest() {
    const { client, run } = this;
    return (
      client.holdsBest && (run.mode === "zen" || run.mode === "hunt" || run.position.score === client.best)
    );
  }

  /**
   * Returns whether the placement just made passed the best, and notes it if so.
   * @param {Position} before
   * @param {number} best Before the placement, as the notes are.
   * @param {Notes} notes
   */
  #noteBest(before, best, notes) {
    const { run, client } = this;
    const [from, to] = [modeMeasure({ ...run, position: before }), modeMeasure(run)];
    const isPassing = isPassingBest(run.mode, from, to, best, notes);
    if (isPassing) client.store.note(client.replica.id, { hasPassedBest: true });
    return isPassing;
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    if (isPaused !== this.isPaused) this.client.store.note(this.client.replica.id, { isPaused });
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
    } else if (isSame) this.emit({ type: "status" });
    else this.#show({ type: "replaced" });
  }

  /** @param {GameEvent} event */
  #show(event) {
    this.#shown = this.position;
    this.#letGo();
    this.emit(event);
  }

  #letGo() {
    this.held = this.spot = null;
    this.isDragging = this.isHinted = false;
  }
}
