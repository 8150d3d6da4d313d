/** A slow, plain second opinion. It is built on rules/ alone and shares nothing with the coach. */

import { countEmpty, fillAndClear, fitsAnywhere, spotsFor } from "../../frontend/engine/rules/board.js";
import { roll, tierAt } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";

export const legalPlacements = (edition, { board, hand }) =>
  hand.flatMap((id, slot) =>
    id ? [...spotsFor(edition, board, edition.pieces[id])].map(({ row, col }) => [slot, row, col]) : [],
  );

export const piecesLeft = ({ hand }) => hand.filter(Boolean).length;

export function canPlaceAll(edition, { board, hand }) {
  for (const [slot, id] of hand.entries()) {
    if (!id) continue;
    for (const { row, col } of spotsFor(edition, board, edition.pieces[id])) {
      const after = fillAndClear(edition, board, edition.pieces[id], row, col).board;
      if (canPlaceAll(edition, { board: after, hand: hand.with(slot, null) })) return true;
    }
  }
  return !hand.some(Boolean);
}

/** Whether any order of the hand's other pieces, or none, gives this one a spot. */
export function everGetsRoom(edition, { board, hand }, piece) {
  if (fitsAnywhere(edition, board, edition.pieces[piece])) return true;
  return legalPlacements(edition, { board, hand }).some(([slot, row, col]) => {
    const after = fillAndClear(edition, board, edition.pieces[hand[slot]], row, col).board;
    return everGetsRoom(edition, { board: after, hand: hand.with(slot, null) }, piece);
  });
}

/** The highest score within reach of a hand that cannot be finished. */
export const bestScore = (edition, position) =>
  Math.max(
    position.score,
    ...legalPlacements(edition, position).map((move) =>
      bestScore(edition, follow(edition, position, [move])),
    ),
  );

/** The chance that a new hand cannot be placed, by trying every one. */
export function bruteDanger(edition, { board, score }) {
  const { pieces } = edition.rules;
  const weightOf = ({ weights }) => weights[tierAt(edition, score)];
  const hands = pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => [a, b, c])));
  const known = new Map();
  let [lost, total] = [0, 0];
  for (const dealt of hands) {
    const hand = dealt.map(({ id }) => id).sort();
    if (!known.has(`${hand}`)) known.set(`${hand}`, canPlaceAll(edition, { board, hand }));
    const weight = dealt.reduce((product, piece) => product * weightOf(piece), 1);
    total += weight;
    if (!known.get(`${hand}`)) lost += weight;
  }
  return lost / total;
}

/** Throws if a placement is illegal. */
export const follow = (edition, position, placements, seed = 0) =>
  placements.reduce((before, placement) => place(edition, seed, before, placement).position, position);

/** A run of random placements, to its end. */
export function carelessRun(edition, seed) {
  const [positions, placements] = [[startingPosition(edition, seed)], []];
  for (let legal = legalPlacements(edition, positions[0]); legal.length > 0; ) {
    placements.push(legal[roll(~seed, placements.length) % legal.length]);
    positions.push(follow(edition, positions.at(-1), placements.slice(-1), seed));
    legal = legalPlacements(edition, positions.at(-1));
  }
  return { positions, placements };
}

/** The first `count` wanted positions of careless runs that are at least 40% full and not yet over. */
export function* crowdedPositions(edition, count, isWanted = () => true) {
  for (let [seed, found] = [0, 0]; ; seed++) {
    for (const position of carelessRun(edition, seed).positions.slice(0, -1)) {
      if (countEmpty(position.board) > 0.6 * edition.size ** 2 || !isWanted(position)) continue;
      yield position;
      if (++found >= count) return;
    }
  }
}
