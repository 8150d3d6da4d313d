/** Setups on nearly empty boards, which have the most moves to search. Each is known to have a solution. */

import { EMPTY, emptyBoard, fillAndClear, fits } from "../../frontend/engine/rules/board.js";
import { Dice, tile } from "../../frontend/engine/solver/model-play.js";
import { setupOf } from "../../frontend/engine/solver/task.js";

const PLACED = 2;

/** The top rows or, as often where there are any, some boxes. */
function someRegions({ size, regions }, dice) {
  const count = 2 + dice.below(size - 2);
  const boxes = regions.filter(({ kind }) => kind === "box");
  return (boxes.length && dice.below(2) ? dice.shuffled(boxes) : regions).slice(0, count);
}

/** Whether the tiles clear so many lines and leave nothing. A box can take squares from an unfinished row. */
function clearsAll(edition, tiles, lines) {
  let [board, left] = [emptyBoard(edition), lines];
  for (const { piece, row, col } of tiles) {
    if (!fits(edition, board, piece, row, col)) return false;
    const after = fillAndClear(edition, board, piece, row, col);
    [board, left] = [after.board, left - after.cleared.length];
  }
  return left <= 0 && board === emptyBoard(edition);
}

/** Cuts some regions into pieces, places two, and deals the rest shuffled. No square is to spare. */
export function openSetup(edition, kind, count, seed) {
  const dice = new Dice(seed);
  for (;;) {
    const regions = someRegions(edition, dice);
    const [lines, squares] = [regions.length, regions.flatMap((region) => region.squares)];
    const tiles = dice.shuffled(tile(edition, dice, squares));
    if (tiles.length !== count + PLACED || !clearsAll(edition, tiles, lines)) continue;
    let board = emptyBoard(edition);
    for (const { piece, row, col } of tiles.slice(0, PLACED))
      ({ board } = fillAndClear(edition, board, piece, row, col));
    const filled = squares.filter((square) => board[square] !== EMPTY);
    if (filled.length < tiles[0].piece.offsets.length + tiles[1].piece.offsets.length) continue;
    const pieces = tiles.slice(PLACED).map(({ piece }) => piece.id);
    return setupOf(edition, { board, pieces, kind, lines, targets: kind === "collect" ? filled : [] });
  }
}
