/** Seeded model players for tuning an edition. They see the board and the hand, and play through the real rules. */

import { EMPTY } from "../../frontend/engine/rules/board.js";
import { drawHand, HAND_SIZE, roll } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";

const PLANS_KEPT = 12;

function countBits(bits) {
  let count = 0;
  for (let rest = bits; rest; rest &= rest - 1) count++;
  return count;
}

const bitsOf = (text) => [...text].reduce((bits, mark, col) => bits | ((mark !== EMPTY) << col), 0);
const rowsOf = ({ size }, board) =>
  Array.from({ length: size }, (_, row) => bitsOf(board.slice(row * size, (row + 1) * size)));

function cleared({ size, rules: { boxes } }, rows) {
  const full = (1 << size) - 1;
  const cols = rows.reduce((all, row) => all & row);
  const left = rows.map((row) => (row === full ? 0 : row & ~cols));
  let lines = countBits(cols) + rows.filter((row) => row === full).length;
  for (let top = 0; boxes && top < size; top += boxes) {
    const band = rows.slice(top, top + boxes).reduce((all, row) => all & row);
    for (let box = (1 << boxes) - 1; box <= full; box <<= boxes) {
      if ((band & box) !== box) continue;
      lines++;
      for (let row = top; row < top + boxes; row++) left[row] &= ~box;
    }
  }
  return { rows: left, lines };
}

/** The filled squares, plus the sides where an empty square meets a filled one or a wall. */
function untidiness(rows) {
  const full = (1 << rows.length) - 1;
  let [cost, above] = [0, full];
  for (const row of rows) {
    cost += countBits(row) + countBits(row ^ above) + countBits((row | (full + 1)) ^ ((row << 1) | 1));
    above = row;
  }
  return cost + countBits(above ^ full);
}

function movesFrom(edition, rows, hand) {
  const moves = [];
  hand.forEach((id, slot) => {
    if (!id) return;
    const { shape, height, width, offsets } = edition.pieces[id];
    const masks = shape.map(bitsOf);
    for (let row = 0; row <= edition.size - height; row++) {
      for (let col = 0; col <= edition.size - width; col++) {
        if (masks.some((mask, down) => rows[row + down] & (mask << col))) continue;
        const landed = rows.map((bits, at) => bits | ((masks[at - row] ?? 0) << col));
        const after = cleared(edition, landed);
        const cost = untidiness(after.rows) - 2 * offsets.length;
        moves.push({ placement: [slot, row, col], rows: after.rows, lines: after.lines, cost });
      }
    }
  });
  return moves;
}

const cheapest = (moves, costOf) => moves.reduce((best, move) => (costOf(move) < costOf(best) ? move : best));

/** Always sees a clear, and notices so many in 8 of the other spots. */
const noticing = (inEight, costOf) => (edition, position, seed) => {
  const moves = movesFrom(edition, rowsOf(edition, position.board), position.hand);
  const moment = roll(~seed, position.placements);
  const noticed = moves.filter(({ lines }, index) => lines || roll(moment, index) % 8 < inEight);
  return moves.length ? [cheapest(noticed.length ? noticed : moves, costOf).placement] : [];
};

function planHand(edition, position) {
  let plans = [{ placements: [], rows: rowsOf(edition, position.board), hand: position.hand }];
  for (;;) {
    const longer = plans.flatMap((plan) =>
      movesFrom(edition, plan.rows, plan.hand).map((move) => [plan, move]),
    );
    if (longer.length === 0) return plans[0].placements;
    plans = longer
      .sort(([, one], [, other]) => one.cost - other.cost)
      .slice(0, PLANS_KEPT)
      .map(([{ placements, hand }, { placement, rows }]) => ({
        placements: [...placements, placement],
        rows,
        hand: hand.map((id, slot) => (slot === placement[0] ? null : id)),
      }));
  }
}

/** Each gives its next placements. All want the same tidy board, and only the planner looks past one move. */
export const MODEL_PLAYERS = {
  casual: noticing(6, ({ cost }) => cost),
  greedy: noticing(8, ({ cost, lines }) => cost - 1000 * lines),
  tidy: noticing(8, ({ cost }) => cost),
  planner: planHand,
};

/** The outcome of each placement of one game. */
export function modelGame(edition, player, seed, mostMoves = 2000) {
  const outcomes = [];
  for (let position = startingPosition(edition, seed); outcomes.length < mostMoves; ) {
    const placements = player(edition, position, seed);
    if (placements.length === 0) break;
    for (const placement of placements) {
      outcomes.push(place(edition, seed, position, placement));
      ({ position } = outcomes.at(-1));
    }
  }
  return outcomes;
}

export function summaryOf(edition, player, seeds) {
  const games = seeds.map((seed) => modelGame(edition, player, seed));
  const quantile = (share, measure) =>
    games.map(measure).sort((a, b) => a - b)[Math.floor(share * games.length)];
  const percent = (items, holds) => Math.round((1000 * items.filter(holds).length) / items.length) / 10;
  const hands = games.flatMap((game, index) =>
    game.filter(({ dealt }) => dealt.length).map(({ position }) => ({ ...position, seed: seeds[index] })),
  );
  return {
    moves: quantile(0.5, (game) => game.length),
    "moves, 10%": quantile(0.1, (game) => game.length),
    "moves, 90%": quantile(0.9, (game) => game.length),
    score: quantile(0.5, (game) => game.at(-1).position.score),
    "longest combo": quantile(0.5, (game) => Math.max(...game.map(({ position }) => position.streak))),
    "clears multiplied": percent(
      games.flat().filter(({ cleared }) => cleared.length),
      ({ position }) => Math.min(position.streak, edition.rules.streak_cap) > 1,
    ),
    "games swept": percent(games, (game) => game.some(({ swept }) => swept)),
    "hands replaced": percent(
      hands,
      ({ seed, drawn, score, hand }) => `${hand}` !== `${drawHand(edition, seed, drawn - HAND_SIZE, score)}`,
    ),
  };
}
