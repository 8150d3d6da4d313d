/** Shows a hint: the suggested piece, held over the suggested spot. */

import { fillAndClear, spotsFor } from "../rules/board.js";
import { focusBoard } from "./board.js";

/** @import {Game} from "./game.js" */

/** @param {Game} game */
export function showHint(game) {
  const { edition, position } = game;
  const options = [0, 1, 2].flatMap((slot) => {
    const piece = game.pieceIn(slot);
    if (!piece) return [];
    return [...spotsFor(edition, position.board, piece)].map((spot) => {
      const { rows, cols } = fillAndClear(edition, position.board, piece, spot.row, spot.col);
      return { slot, spot, lines: rows.length + cols.length };
    });
  });
  const [best] = options.sort((one, other) => other.lines - one.lines);
  if (best && game.command("hint") && game.hold(best.slot, best.spot)) focusBoard();
}
