/** Tells whether a study is of a position from some game, however it was turned, mirrored or put in order. */

import { countEmpty, EMPTY, fillAndClear, spotsFor } from "../rules/board.js";
import { HAND_SIZE } from "../rules/deal.js";
import { place } from "../rules/position.js";
import { chosenPieces } from "./study.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Run} from "../rules/run.js" */
/** @import {Study} from "./study.js" */

/** A board with this many filled squares is known by them alone, even with a few painted wrong. */
const TELLING_SQUARES = 10;
const SLIPS = 2;

/** @param {string[]} rows The four turns of a picture, and their mirror images. */
function viewsOf(rows) {
  const views = [rows];
  while (views.length < 4) {
    const last = views[views.length - 1];
    views.push([...last[0]].map((_, col) => last.reduce((text, row) => row[col] + text, "")));
  }
  return views.flatMap((view) => [view, [...view].reverse()]);
}

/** @type {(edition: Edition, run: Run) => Position[]} As far back as the run can be undone. */
function positionsIn(edition, { seed, setup, base, line }) {
  const positions = [base];
  for (const placement of line) {
    const outcome = place(edition, seed, positions[positions.length - 1], placement, setup);
    if (outcome) positions.push(outcome.position);
  }
  return positions;
}

/** @type {(edition: Edition, position: Position) => Pick<Position, "board" | "hand">[]} A player may try a move out. */
const oneMoveOn = (edition, { board, hand }) =>
  hand.flatMap((id, slot) => {
    if (!id) return [];
    const [piece, rest] = [edition.pieces[id], hand.filter((_, other) => other !== slot)];
    return [...spotsFor(edition, board, piece)].map(({ row, col }) => ({
      board: fillAndClear(edition, board, piece, row, col).board,
      hand: rest,
    }));
  });

/** @type {(one: string, other: string) => number} */
function squaresApart(one, other) {
  let count = 0;
  for (let square = 0; square < one.length; square++)
    if ((one[square] === EMPTY) !== (other[square] === EMPTY)) count++;
  return count;
}

/** @type {(shapes: string[], hand: string[]) => boolean} One piece alone is too likely to be chance. */
function isOfHand(shapes, hand) {
  const left = [...hand];
  const shared = shapes.filter((shape) => left.includes(shape) && left.splice(left.indexOf(shape), 1));
  return shared.length === shapes.length && shared.length >= Math.min(2, hand.length);
}

/**
 * The study may be in any edition with the same size of board.
 * @type {(study: Study, edition: Edition, run: Run) => boolean}
 */
export function isPositionFrom(study, edition, run) {
  const { size } = edition;
  if (study.edition.size !== size) return false;
  const boards = viewsOf(study.board.match(new RegExp(`.{${size}}`, "g")) ?? []).map((rows) => rows.join(""));
  const pieces = chosenPieces(study)
    .slice(0, HAND_SIZE)
    .map((id) => viewsOf(study.edition.pieces[id].shape));
  /** @type {(position: Pick<Position, "board" | "hand">, slips: number) => boolean} */
  const isShown = ({ board, hand }, slips) => {
    const held = hand.flatMap((id) => (id ? `${edition.pieces[id].shape}` : []));
    const isTelling = board.length - countEmpty(board) >= TELLING_SQUARES;
    return boards.some((seen, view) => {
      const shapes = pieces.map((views) => `${views[view]}`);
      return squaresApart(seen, board) <= slips && (isTelling || isOfHand(shapes, held));
    });
  };
  return (
    positionsIn(edition, run).some((position) => isShown(position, SLIPS)) ||
    oneMoveOn(edition, run.position).some((position) => isShown(position, 0))
  );
}
