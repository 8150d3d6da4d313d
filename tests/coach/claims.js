/** What each kind of reason claims, checked with rules/ alone. */

import { countEmpty, EMPTY, fitsAnywhere, spotsFor } from "../../frontend/engine/rules/board.js";
import { roll, tierAt } from "../../frontend/engine/rules/deal.js";
import { place } from "../../frontend/engine/rules/position.js";
import { squaresOfRegions } from "../../frontend/engine/rules/regions.js";
import { bestScore, canPlaceAll, everGetsRoom, piecesLeft } from "./naive.js";
import { greedyMove, neighbours, squaresUnder } from "./players.js";

/** How many next hands are tried against a claim that any would fit, besides three of each big piece. */
const SAMPLED_HANDS = 8;

const isSame = (one, other) => `${[...one].sort()}` === `${[...other].sort()}`;
const countLines = (steps) => steps.reduce((sum, { cleared }) => sum + cleared.length, 0);
const longestCombo = (steps) => Math.max(...steps.map(({ position }) => position.streak));
const isSameMove = (one, other) =>
  `${[one.piece, one.placement.slice(1)]}` === `${[other.piece, other.placement.slice(1)]}`;

/** The plan and the obvious moves, each played out to the end of the hand. */
export function situationOf(edition, start, { placements }) {
  function play(choose) {
    const steps = [];
    for (let here = start; steps.length < piecesLeft(start); here = steps.at(-1).position) {
      const move = choose(here, steps.length);
      if (!move) break;
      steps.push(place(edition, 0, here, move));
    }
    return steps;
  }
  const [plan, obvious] = [play((_, made) => placements[made]), play((here) => greedyMove(edition, here))];
  return { edition, start, plan, obvious, planned: plan.at(-1).position, unplanned: obvious.at(-1).position };
}

const hasRoom = (edition, { board }, piece) => fitsAnywhere(edition, board, edition.pieces[piece]);
const countSpots = (edition, { board }, piece) => [...spotsFor(edition, board, edition.pieces[piece])].length;
const gapsIn = ({ board }, squares) => squares.filter((square) => board[square] === EMPTY).length;
const squaresOf = (edition, { piece, placement: [, row, col] }) => squaresUnder(edition, piece, row, col);
const clearedBy = (steps) => squaresOfRegions(steps.flatMap(({ cleared }) => cleared));
const dealtAt = (edition, { score }) =>
  edition.rules.pieces.filter(({ weights }) => weights[tierAt(edition, score)] > 0).map(({ id }) => id);

const isAmong = (regions, marked) => regions.some(({ squares }) => isSame(squares, marked));
const isLine = ({ regions }, marked) => isAmong(regions, marked);

const isHole = ({ size }, { board }, square) =>
  board[square] === EMPTY && neighbours(size, square).every((beside) => board[beside] !== EMPTY);

function isNarrow({ size }, { board }, square) {
  const [up, down, left, right] = neighbours(size, square).map((beside) => board[beside] !== EMPTY);
  return board[square] === EMPTY && ((up && down) || (left && right));
}

const countEdges = ({ size }, { board }) =>
  [...board]
    .flatMap((mark, square) => (mark === EMPTY ? neighbours(size, square) : []))
    .filter((beside) => board[beside] !== EMPTY).length;

const isSpot = (edition, { board }, piece, marked) =>
  [...spotsFor(edition, board, edition.pieces[piece])].some(({ row, col }) =>
    isSame(squaresUnder(edition, piece, row, col), marked),
  );

/** planner.test.js holds the exact danger against every hand, so a sample is enough here. */
function isSafeAnyway({ edition, start, obvious, unplanned }) {
  const dealt = dealtAt(edition, unplanned);
  const big = dealt.filter((piece) => edition.pieces[piece].offsets.length > 5);
  const hands = Array.from({ length: SAMPLED_HANDS }, (_, hand) =>
    [0, 1, 2].map((slot) => dealt[roll(start.score, 3 * hand + slot) % dealt.length]),
  );
  return (
    obvious.length === piecesLeft(start) &&
    [...hands, ...big.map((piece) => [piece, piece, piece])].every((hand) =>
      canPlaceAll(edition, { board: unplanned.board, hand }),
    )
  );
}

const placesAt = ({ edition, plan }, piece, marked) =>
  plan.some((step) => step.piece === piece && isSame(squaresOf(edition, step), marked));

const setsUp = ({ edition, plan: [move] }, marked) =>
  isLine(edition, marked) &&
  !isAmong(move.cleared, marked) &&
  squaresOf(edition, move).some((square) => marked.includes(square));

const buildsLine = (situation, { count, marked }) =>
  setsUp(situation, marked) &&
  gapsIn(situation.plan[0].position, marked) === count &&
  gapsIn(situation.obvious[0].position, marked) > count;

const makesTheBestOfLosing = ({ edition, start, planned }) =>
  !canPlaceAll(edition, start) && planned.score === bestScore(edition, start);

export const CLAIMS = {
  lost: (situation, { piece }) =>
    makesTheBestOfLosing(situation) &&
    situation.start.hand.includes(piece) &&
    !everGetsRoom(situation.edition, situation.start, piece),

  "left-over"(situation, { piece }) {
    const { edition, start, planned } = situation;
    return (
      makesTheBestOfLosing(situation) &&
      start.hand.every((held) => !held || everGetsRoom(edition, start, held)) &&
      planned.hand.includes(piece) &&
      !hasRoom(edition, planned, piece)
    );
  },

  strands(situation, { piece, crossed, marked }) {
    const { edition, start, plan, obvious } = situation;
    const after = obvious[0].position;
    const isNamedRight = piece
      ? after.hand.includes(piece) &&
        !everGetsRoom(edition, after, piece) &&
        placesAt(situation, piece, marked)
      : obvious.length === 2;
    const saves = plan.length === piecesLeft(start);
    return (
      saves && `${crossed}` === `${obvious[0].placement}` && !canPlaceAll(edition, after) && isNamedRight
    );
  },

  "makes-room": ({ edition, start, plan: [move] }, { piece, marked }) =>
    start.hand.includes(piece) &&
    !hasRoom(edition, start, piece) &&
    hasRoom(edition, move.position, piece) &&
    isSame(clearedBy([move]), marked),

  "hand-strands"(situation, { piece, marked }) {
    const { edition, start, plan, obvious, unplanned } = situation;
    const isShutOut =
      obvious.length < plan.length && unplanned.hand.includes(piece) && !hasRoom(edition, unplanned, piece);
    return plan.length === piecesLeft(start) && isShutOut && placesAt(situation, piece, marked);
  },

  "combo-waits": ({ edition, plan, obvious }, { marked }) =>
    edition.rules.streak_cap > 1 &&
    countLines(plan.slice(0, 1)) === 0 &&
    isAmong(obvious[0].cleared, marked) &&
    longestCombo(plan) === 2 &&
    plan.some((step) => isAmong(step.cleared, marked)),

  "combo-longer": ({ edition, plan, obvious }, { count, marked }) =>
    edition.rules.streak_cap > 1 &&
    longestCombo(plan) === count &&
    count > longestCombo(obvious) &&
    marked.length > 0 &&
    marked.every((square) => clearedBy(plan).has(square)),

  "combo-kept": ({ edition, start, plan: [move], obvious }, { count, marked }) =>
    edition.rules.streak_cap > 1 &&
    isSameMove(move, obvious[0]) &&
    start.streak > 0 &&
    move.position.streak === count &&
    isSame(clearedBy([move]), marked),

  "combo-builds": (situation, { marked }) =>
    situation.edition.rules.streak_cap > 1 &&
    countLines(situation.plan) === 0 &&
    countLines(situation.obvious.slice(0, 1)) > 0 &&
    setsUp(situation, marked) &&
    gapsIn(situation.plan[0].position, marked) <= 3,

  "combo-saved": ({ edition, plan, planned, obvious }, { marked }) =>
    edition.rules.streak_cap > 1 &&
    countLines(plan) === 0 &&
    obvious.some((step) => isAmong(step.cleared, marked)) &&
    gapsIn(planned, marked) <= 3,

  easy: (situation) =>
    countEmpty(situation.start.board) >= 0.8 * situation.start.board.length && isSafeAnyway(situation),

  "keeps-room": ({ edition, planned, unplanned }, { piece, marked }) =>
    dealtAt(edition, unplanned).includes(piece) &&
    !hasRoom(edition, unplanned, piece) &&
    isSpot(edition, planned, piece, marked),

  hole: ({ edition, start, plan, planned, obvious }, { crossed, marked: [square] }) =>
    `${crossed}` === `${obvious[0].placement}` &&
    isHole(edition, obvious[0].position, square) &&
    [start, plan[0].position, planned].every((position) => !isHole(edition, position, square)),

  "sets-up"(situation, { piece, marked }) {
    const { plan, obvious } = situation;
    const clears = (step) => isAmong(step.cleared, marked);
    return setsUp(situation, marked) && plan.find(clears)?.piece === piece && !obvious.some(clears);
  },

  "more-lines": ({ plan, obvious }, { count, marked }) =>
    countLines(plan) === count && count > countLines(obvious) && isSame(clearedBy(plan), marked),

  "hand-hole": ({ edition, start, planned, unplanned }, { marked: [square] }) =>
    isHole(edition, unplanned, square) &&
    !isHole(edition, planned, square) &&
    !isHole(edition, start, square),

  "obvious-clear": ({ plan: [move], obvious }, { count, marked }) =>
    isSameMove(move, obvious[0]) && countLines([move]) === count && isSame(clearedBy([move]), marked),

  "nearly-full": buildsLine,

  builds: buildsLine,

  "more-spots": ({ edition, planned, unplanned }, { piece, count, obviousCount, marked }) =>
    countSpots(edition, planned, piece) === count &&
    countSpots(edition, unplanned, piece) === obviousCount &&
    count > obviousCount &&
    isSpot(edition, planned, piece, marked),

  "narrow-gaps": ({ edition, start, planned, unplanned }, { marked }) =>
    gapsIn(start, marked) === marked.length &&
    marked.length > 1 &&
    marked.every((square) => isNarrow(edition, unplanned, square) && !isNarrow(edition, planned, square)),

  smoother: ({ edition, plan, planned, unplanned }, { marked }) =>
    countEdges(edition, planned) < countEdges(edition, unplanned) &&
    marked.length > 0 &&
    gapsIn(planned, marked) === 0 &&
    marked.every((square) => plan.some((step) => squaresOf(edition, step).includes(square))),

  obvious: ({ plan, obvious }) => isSameMove(plan[0], obvious[0]),

  "either-way": isSafeAnyway,

  close: ({ plan, obvious }) => !isSameMove(plan[0], obvious[0]),
};

/** Two kinds say that little is at stake, so they count as one reason. */
export const familyOf = (kind) => (kind === "either-way" ? "easy" : kind);
