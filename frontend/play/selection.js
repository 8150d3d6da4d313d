/** The part of the controller that knows which piece is held, and where it is aimed. */

import { clamp, nearestFit, nextFit, ontoBoard } from "../board/aim.js";
import { previewOf } from "../board/grid.js";
import { gettext } from "../lib/text/gettext.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Game, GameEvent} from "./game.js" */

export class Selection {
  #game;
  #emit;
  /** @type {number | null} The slot whose piece is held. */
  held = null;
  /** @type {Spot | null} Where the held piece is previewed. */
  spot = null;
  /** @type {Spot} The square that arrow keys explore while nothing is held. */
  cursor = { row: 0, col: 0 };
  isDragging = false;
  /** Whether a hint put the preview where it is. */
  isHinted = false;

  /**
   * @param {Game} game
   * @param {(event: GameEvent) => void} emit
   */
  constructor(game, emit) {
    this.#game = game;
    this.#emit = emit;
  }

  get piece() {
    return this.#game.pieceIn(this.held);
  }

  /** The held piece at its spot, with the lines that it would clear. */
  get preview() {
    const { piece, spot } = this;
    const { edition, position } = this.#game;
    return piece && spot ? previewOf(edition, position.board, piece, spot) : null;
  }

  /**
   * @param {number} slot
   * @param {Spot | null} [spot] By default, the spot nearest the last preview or the middle where it fits.
   */
  hold(slot, spot = this.restingSpot(slot), { isHinted = false } = {}) {
    if (!this.#game.pieceIn(slot) || !this.#game.can("place")) return false;
    this.held = slot;
    this.spot = spot;
    this.isDragging = false;
    this.isHinted = isHinted;
    this.#emit({ type: "held" });
    return true;
  }

  /** @param {number} slot */
  restingSpot(slot) {
    const { edition, position } = this.#game;
    const piece = this.#game.pieceIn(slot);
    if (!piece) return null;
    const middle = { row: (edition.size - piece.height) >> 1, col: (edition.size - piece.width) >> 1 };
    const wanted = ontoBoard(edition, piece, this.spot ?? middle);
    return nearestFit(edition, position.board, piece, wanted) ?? wanted;
  }

  /** Holds the first piece that has room, if none is held. Returns whether it did. */
  holdAny() {
    return this.held === null && this.hold([0, 1, 2].findIndex((slot) => this.#game.hasRoomFor(slot)));
  }

  /**
   * @param {Spot | null} spot
   * @param {boolean} isLifted The piece has just left its slot, which is news even at the same spot.
   */
  aim(spot, isLifted = false) {
    const isSame = spot?.row === this.spot?.row && spot?.col === this.spot?.col;
    if (this.held === null || (isSame && !isLifted)) return;
    this.spot = spot;
    this.isHinted = false;
    this.#emit({ type: "aimed" });
  }

  /**
   * Moves the preview by a square or, with nothing held, the exploring cursor.
   * @param {number} down
   * @param {number} right
   */
  step(down, right) {
    if (this.isDragging) return;
    const { piece } = this;
    const { edition, isPaused } = this.#game;
    const from = (piece && this.spot) || this.cursor;
    const to = {
      row: clamp(from.row + down, edition.size - 1),
      col: clamp(from.col + right, edition.size - 1),
    };
    if (piece) this.aim(ontoBoard(edition, piece, to));
    else if (!isPaused) {
      this.cursor = to;
      this.#emit({ type: "explored" });
    }
  }

  /** @param {1 | -1} direction */
  jump(direction) {
    if (this.isDragging || this.holdAny() || !this.piece) return;
    const { edition, position } = this.#game;
    const spot = nextFit(edition, position.board, this.piece, this.spot ?? this.cursor, direction);
    if (spot) this.aim(spot);
    else this.#game.say(gettext("That piece fits nowhere just now."));
  }

  /** Places the held piece on its preview. Returns whether it fitted. */
  place() {
    const { held, spot } = this;
    if (held === null || !spot) return false;
    const isPlaced = this.#game.command("place", [held, spot.row, spot.col]);
    if (!isPlaced) this.#emit({ type: "refused" });
    return isPlaced;
  }

  release() {
    if (this.held === null) return;
    this.clear();
    this.#emit({ type: "released" });
  }

  /** Lets go with no event of its own. */
  clear() {
    this.held = this.spot = null;
    this.isDragging = this.isHinted = false;
  }
}
