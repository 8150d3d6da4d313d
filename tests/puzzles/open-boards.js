/** Setups on nearly empty boards, which have the most moves to search. Each is known to have a solution. */

import { EMPTY, emptyBoard, fillAndClear } from "../../frontend/engine/rules/board.js";
import { Dice, tile } from "../../frontend/engine/solver/model-play.js";
import { setupOf } from "../../frontend/engine/solver/task.js";

const PLACED = 2;

/** Cuts the top rows into pieces, places two, and deals the rest shuffled. No square is to spare. */
export function openSetup(edition, kind, count, seed) {
  const dice = new Dice(seed);
  for (;;) {
    const lines = 2 + dice.below(edition.size - 2);
    const squares = Array.from({ length: lines * edition.size }, (_, square) => square);
    const tiles = dice.shuffled(tile(edition, dice, squares));
    const covered = tiles.reduce((sum, { piece }) => sum + piece.offsets.length, 0);
    if (tiles.length !== count + PLACED || covered < squares.length) continue;
    let board = emptyBoard(edition);
    for (const { piece, row, col } of tiles.slice(0, PLACED))
      ({ board } = fillAndClear(edition, board, piece, row, col));
    const filled = squares.filter((square) => board[square] !== EMPTY);
    if (filled.length < tiles[0].piece.offsets.length + tiles[1].piece.offsets.length) continue;
    const pieces = tiles.slice(PLACED).map(({ piece }) => piece.id);
    return setupOf(edition, { board, pieces, kind, lines, targets: kind === "collect" ? filled : [] });
  }
}
