/** Model players with one habit each. They follow the coach but for their slips, which know nothing of the diagnosis. */

import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { reportOn } from "../../frontend/engine/habits/report.js";
import { EMPTY, fillAndClear, spotsFor } from "../../frontend/engine/rules/board.js";
import { isOver, startingPosition } from "../../frontend/engine/rules/position.js";
import { Dice } from "../../frontend/engine/solver/model-play.js";
import { follow, legalPlacements } from "../coach/naive.js";
import { neighbours, squaresUnder } from "../coach/players.js";

/** Every legal move, with the board that it leaves, its lines, and the walls and blocks that it touches. */
export const optionsAt = (edition, position) =>
  legalPlacements(edition, position).map((move) => {
    const [id, row, col] = [position.hand[move[0]], move[1], move[2]];
    const { board, cleared } = fillAndClear(edition, position.board, edition.pieces[id], row, col);
    const beside = squaresUnder(edition, id, row, col).flatMap((square) => neighbours(edition.size, square));
    const touching = beside.filter((square) => position.board[square] !== EMPTY).length;
    return { move, board, beside, lines: cleared.length, touching };
  });

const best = (options, value) =>
  options.reduce((top, option) => (!top || value(option) > value(top) ? option : top), undefined);
const tidiness = ({ lines, touching }) => 100 * lines + touching;
const tidiest = (options) => best(options, tidiness);

/** Each picks among the moves of the piece that the coach would play, or gives none if it has no occasion. */
export const SLIPS = {
  holes: (options, { edition }) =>
    tidiest(
      options.filter(({ board, beside }) =>
        beside.some(
          (square) =>
            board[square] === EMPTY &&
            neighbours(edition.size, square).every((side) => board[side] !== EMPTY),
        ),
      ),
    ),
  room(options, { edition }) {
    const big = best(
      Object.values(edition.pieces),
      (piece) => 100 * piece.offsets.length + piece.width * piece.height,
    );
    const snug = options.filter(({ touching }) => touching > 1);
    return best(snug, (option) => tidiness(option) - 1000 * [...spotsFor(edition, option.board, big)].length);
  },
  lines: (options) => options.some(({ lines }) => lines) && tidiest(options.filter(({ lines }) => !lines)),
  scatter: (options) => best(options, ({ touching }) => -touching),
  combo: (options, _, { streak }) => streak > 1 && SLIPS.lines(options),
};

/** The tidiest move that leaves the rest of the hand no room, if there is any. */
function hastyMove(planner, position) {
  const options = optionsAt(planner.edition, position).sort((one, other) => tidiness(other) - tidiness(one));
  return options.find(({ move, board }) => {
    const hand = position.hand.with(move[0], null);
    return hand.some(Boolean) && !planner.isPlaceable({ board, hand });
  });
}

/** Of 100 moves, how many a player would slip on. The rarer the occasion, the more. */
const ODDS = { holes: 35, room: 50, lines: 70, scatter: 25, combo: 80 };

function slipOf(planner, player, position, advised, dice) {
  if (player === "none") return undefined;
  if (player === "haste") return hastyMove(planner, position);
  const habit = player === "mixed" ? dice.pick(["holes", "room", "lines", "scatter"]) : player;
  if (dice.below(100) >= ODDS[habit]) return undefined;
  const options = optionsAt(planner.edition, position).filter(({ move }) => move[0] === advised[0]);
  // Passing up a line would be a second habit.
  if (!["lines", "combo"].includes(habit) && options.some(({ lines }) => lines)) return undefined;
  return SLIPS[habit](options, planner, position);
}

/** The placements of a game, to its end or for so many hands. "none" never slips, and "mixed" has four habits at once. */
export function playWithHabit(planner, player, seed, hands) {
  const [{ edition }, dice, placements] = [planner, new Dice(~seed >>> 0), []];
  let [position, plan] = [startingPosition(edition, seed), []];
  while (placements.length < 3 * hands && !isOver(edition, position)) {
    if (plan.length === 0) plan = planner.plan(position).placements;
    const slip = slipOf(planner, player, position, plan[0], dice);
    const move = slip ? slip.move : plan.shift();
    if (slip) plan = [];
    placements.push(move);
    position = follow(edition, position, [move], seed);
  }
  return placements;
}

export function reportOnLog(planner, seed, log) {
  const work = reportOn(planner, new RunHistory(planner.edition, seed, log));
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** A hand as a player who never looks ahead places it, with a habit or with "none". Null if they get stuck. */
export function handWithHabit(planner, player, position, dice) {
  const { edition } = planner;
  const moves = [];
  for (const slot of dice.shuffled([0, 1, 2])) {
    const options = dice.shuffled(optionsAt(edition, position).filter(({ move }) => move[0] === slot));
    const chosen = SLIPS[player]?.(options, planner, position) || tidiest(options);
    if (!chosen) return null;
    moves.push(chosen.move);
    position = { ...position, board: chosen.board, hand: position.hand.with(slot, null) };
  }
  return moves;
}
