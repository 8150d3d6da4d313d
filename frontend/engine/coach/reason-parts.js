/** What the reasons in an ordinary game and on a stage share. */

import { fitsAnywhere } from "../rules/board.js";
import { squaresAt } from "./gaps.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Outcome} from "../rules/position.js" */
/** @import {Region} from "../rules/regions.js" */

/** @type {(edition: Edition, step: Outcome) => number[]} */
export const squaresOf = (edition, { piece, placement: [, row, col] }) =>
  squaresAt(edition, edition.pieces[piece], row, col);

/** @type {(region: Region, squares: number[]) => boolean} */
export const meets = (region, squares) => squares.some((square) => region.squares.includes(square));

/** @param {Region} region */
export const pointAt = ({ kind, squares }) => ({ region: kind, marked: squares });

/** @param {{edition: Edition, start: {board: string}, move: Outcome, later: Outcome[]}} situation */
export function makesRoom({ edition, start, move, later }) {
  const step = later.find(({ piece }) => {
    const held = edition.pieces[piece];
    return !fitsAnywhere(edition, start.board, held) && fitsAnywhere(edition, move.position.board, held);
  });
  return step && { piece: step.piece };
}
