/** Every spot of every piece on a grid, numbered piece by piece in reading order. */

import { lowestBit } from "../bits.js";
import { countInWords, FILLINGS, FULL, fill, fillingOf, ONES, REGIONS, SIDE, WORDS } from "./grid.js";

/** @import {Shape} from "../bits.js" */

const TALLEST = 5;
const EVERY_SQUARE = FULL * ONES;

export class Spots {
  /** The empty squares of the grid last looked at: its three words of rows, moved up by 0 to 4 rows. */
  #empties = new Int32Array(3 * TALLEST);
  /** The top left corners at which the piece last counted fits, as three words of rows. */
  #corners = new Int32Array(3);
  /** For each piece's squares in turn, where its empties start and how far right it lies. */
  #squares;
  #firstSquares;
  #starts;
  /** The spot of each piece whose corner is at each bit of each word. */
  #spotAt;

  /** @param {Shape[]} shapes */
  constructor(shapes) {
    const spots = shapes.flatMap((shape) => {
      const across = SIDE - shape.width + 1;
      return Array.from({ length: (SIDE - shape.height + 1) * across }, (_, spot) => ({
        shape,
        row: Math.floor(spot / across),
        col: spot % across,
      }));
    });
    this.all = spots;
    /** Each piece's first spot, and then the number of spots. */
    this.firsts = Int32Array.from([
      ...shapes.map((shape) => spots.findIndex((spot) => spot.shape === shape)),
      spots.length,
    ]);
    this.pieceOf = Uint8Array.from(spots, ({ shape }) => shape.index);
    /** Each spot's squares, as a grid. */
    this.grids = new Int32Array(spots.length * WORDS);
    /** A bit for each region that the spot has squares in. */
    this.touched = new Int32Array(spots.length);
    for (const [spot, { shape, row, col }] of spots.entries()) {
      for (const [square, down] of shape.downs.entries())
        fill(this.grids, spot * WORDS, (row + down) * SIDE + col + shape.rights[square]);
      for (let region = 0; region < REGIONS; region++)
        if (fillingOf(this.grids, spot * WORDS, region)) this.touched[spot] |= 1 << region;
    }
    this.#squares = Int32Array.from(
      shapes.flatMap(({ downs, rights }) => [...downs].flatMap((down, at) => [3 * down, rights[at]])),
    );
    this.#firstSquares = new Int32Array(shapes.length + 1);
    for (const { index, squares } of shapes)
      this.#firstSquares[index + 1] = this.#firstSquares[index] + 2 * squares;
    this.#starts = Int32Array.from(shapes, ({ starts }) => starts * ONES);
    this.#spotAt = new Uint16Array(shapes.length * 96);
    for (const [spot, { shape, row, col }] of spots.entries())
      this.#spotAt[shape.index * 96 + 32 * Math.floor(row / 3) + 10 * (row % 3) + col] = spot;
  }

  /** @type {(grids: Int32Array, at: number) => void} Chooses the grid that `count` speaks of. */
  lookAt(grids, at) {
    const empties = this.#empties;
    for (let word = 0; word < 3; word++) empties[word] = ~grids[at + word] & EVERY_SQUARE;
    for (let word = 3; word < 3 * TALLEST; word++) {
      const below = word % 3 === 2 ? 0 : empties[word - 2] & FULL;
      empties[word] = (empties[word - 3] >> 10) | (below << 20);
    }
  }

  /** @param {number} piece How many spots it has. */
  count(piece) {
    const empties = this.#empties;
    const squares = this.#squares;
    let top = this.#starts[piece];
    let middle = top;
    let bottom = top;
    for (let at = this.#firstSquares[piece], end = this.#firstSquares[piece + 1]; at < end; at += 2) {
      const word = squares[at];
      const right = squares[at + 1];
      top &= empties[word] >> right;
      middle &= empties[word + 1] >> right;
      bottom &= empties[word + 2] >> right;
    }
    this.#corners[0] = top;
    this.#corners[1] = middle;
    this.#corners[2] = bottom;
    return countInWords(top, middle, bottom);
  }

  /** @type {(piece: number, list: Int32Array) => void} Writes out the spots just counted. */
  list(piece, list) {
    let length = 0;
    for (let word = 0; word < 3; word++) {
      for (let bits = this.#corners[word]; bits; bits &= bits - 1)
        list[length++] = this.#spotAt[piece * 96 + 32 * word + lowestBit(bits)];
    }
  }

  /** @type {(grids: Int32Array, at: number, spot: number) => boolean} */
  fits(grids, at, spot) {
    const own = this.grids;
    const first = spot * WORDS;
    return (
      ((grids[at] & own[first]) | (grids[at + 1] & own[first + 1]) | (grids[at + 2] & own[first + 2])) === 0
    );
  }

  /**
   * For each region and filling, those of these spots that would complete it. Entry `region * FILLINGS + filling` of
   * `starts` is where they start in `spots`, and the next entry is where they end.
   * @param {number} first
   * @param {number} end
   */
  finishers(first, end) {
    /** @type {(visit: (key: number, spot: number) => void) => void} */
    const each = (visit) => {
      for (let spot = first; spot < end; spot++) {
        for (let regions = this.touched[spot]; regions; regions &= regions - 1) {
          const region = lowestBit(regions);
          visit(region * FILLINGS + (FULL ^ fillingOf(this.grids, spot * WORDS, region)), spot);
        }
      }
    };
    const starts = new Uint16Array(REGIONS * FILLINGS + 1);
    each((key) => starts[key]++);
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    const spots = new Uint16Array(starts[starts.length - 1]);
    each((key, spot) => {
      spots[--starts[key]] = spot;
    });
    return { starts, spots };
  }
}
