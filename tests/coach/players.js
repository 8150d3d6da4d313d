/** Model players, built on rules/ alone but for the coach itself. */

import { runAccuracy } from "../../frontend/engine/coach/accuracy.js";
import { judgeHand } from "../../frontend/engine/coach/verdicts.js";
import { EMPTY, fillAndClear } from "../../frontend/engine/rules/board.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { isOver, startingPosition } from "../../frontend/engine/rules/position.js";
import { follow, legalPlacements } from "./naive.js";

/** The four squares beside one, with null for a wall. */
export function neighbours(size, square) {
  const [row, col] = [Math.floor(square / size), square % size];
  return [
    row > 0 ? square - size : null,
    row < size - 1 ? square + size : null,
    col > 0 ? square - 1 : null,
    col < size - 1 ? square + 1 : null,
  ];
}

export const squaresUnder = ({ size, pieces }, id, row, col) =>
  pieces[id].offsets.map((offset) => row * size + col + offset);

/** Clears most lines, and then touches most walls and filled squares. Undefined if nothing fits. */
export function greedyMove(edition, position) {
  const { board, hand } = position;
  let [best, most] = [undefined, -1];
  for (const [slot, row, col] of legalPlacements(edition, position)) {
    const { cleared } = fillAndClear(edition, board, edition.pieces[hand[slot]], row, col);
    let value = 1000 * cleared.length;
    for (const square of squaresUnder(edition, hand[slot], row, col))
      for (const beside of neighbours(edition.size, square)) if (board[beside] !== EMPTY) value++;
    if (value > most) [best, most] = [[slot, row, col], value];
  }
  return best;
}

function randomMove(edition, position, seed) {
  const legal = legalPlacements(edition, position);
  return legal[roll(~seed, position.placements) % legal.length];
}

/** Each gives its next few placements. */
export const PLAYERS = {
  random: ({ edition }, position, seed) => [randomMove(edition, position, seed)],
  greedy: ({ edition }, position) => [greedyMove(edition, position)],
  coach: (planner, position) => planner.plan(position).placements,
};

/** The positions of a run, to its end or for so many placements. */
export function playRun(planner, player, seed, most) {
  const positions = [startingPosition(planner.edition, seed)];
  while (positions.length <= most && !isOver(planner.edition, positions.at(-1))) {
    for (const move of PLAYERS[player](planner, positions.at(-1), seed))
      positions.push(follow(planner.edition, positions.at(-1), [move], seed));
  }
  return positions;
}

/** The first `count` positions that a player meets and can move in, over runs of up to 90 placements. */
export function positionsMet(planner, player, count) {
  const met = [];
  for (let seed = 0; met.length < count; seed++) met.push(...playRun(planner, player, seed, 90).slice(0, -1));
  return met.slice(0, count);
}

/** A run's positions by hand, as the review asks about them. */
export const handsOf = (positions) =>
  Array.from({ length: Math.ceil(positions.length / 3) }, (_, hand) =>
    positions.slice(3 * hand, 3 * hand + 4),
  );

export const accuracyOf = (planner, player, seed, most) =>
  runAccuracy(handsOf(playRun(planner, player, seed, most)).map((hand) => judgeHand(planner, hand).rating));
