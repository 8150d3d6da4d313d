/** What each kind of reason and lesson claims, checked with rules/ alone. */

import { countEmpty, EMPTY, fitsAnywhere, spotsFor } from "../../frontend/engine/rules/board.js";
import { tierAt } from "../../frontend/engine/rules/deal.js";
import { place } from "../../frontend/engine/rules/position.js";
import { bestScore, canPlaceAll, everGetsRoom, legalPlacements, piecesLeft } from "./naive.js";
import { neighbours, squaresUnder } from "./players.js";

const isSame = (one, other) => `${[...one].sort()}` === `${[...other].sort()}`;

/** A plan played out. `after` follows its first move, and `planned` its last. */
export function situationOf(edition, start, { placements }) {
  const plan = [];
  for (const placement of placements) plan.push(place(edition, 0, plan.at(-1)?.position ?? start, placement));
  const [move, ...later] = plan;
  return { edition, start, plan, move, later, after: move.position, planned: plan.at(-1).position };
}

const hasRoom = (edition, { board }, piece) => fitsAnywhere(edition, board, edition.pieces[piece]);
const countSpots = (edition, { board }, piece) => [...spotsFor(edition, board, edition.pieces[piece])].length;
const gapsIn = ({ board }, squares) => squares.filter((square) => board[square] === EMPTY).length;
const isFree = (position, squares) => gapsIn(position, squares) === squares.length;
const isEmpty = ({ board }) => countEmpty(board) === board.length;
const squaresOf = (edition, { piece, placement: [, row, col] }) => squaresUnder(edition, piece, row, col);
const squaresWhere = ({ board }, holds) => [...Array(board.length).keys()].filter(holds);
const isDealt = (edition, { score }, piece) =>
  edition.rules.pieces.find(({ id }) => id === piece).weights[tierAt(edition, score)] > 0;

const holesIn = ({ size }, position) =>
  squaresWhere(
    position,
    (square) =>
      position.board[square] === EMPTY &&
      neighbours(size, square).every((beside) => position.board[beside] !== EMPTY),
  );

const narrowIn = ({ size }, position) =>
  squaresWhere(position, (square) => {
    const [up, down, left, right] = neighbours(size, square).map(
      (beside) => position.board[beside] !== EMPTY,
    );
    return position.board[square] === EMPTY && ((up && down) || (left && right));
  });

const countEdges = ({ size }, { board }) =>
  [...board]
    .flatMap((mark, square) => (mark === EMPTY ? neighbours(size, square) : []))
    .filter((beside) => board[beside] !== EMPTY).length;

/** For each side of the placed piece, whether a wall or a block was there. */
function sidesMet({ edition, start, move }) {
  const squares = squaresOf(edition, move);
  return squares
    .flatMap((square) => neighbours(edition.size, square))
    .filter((beside) => !squares.includes(beside))
    .map((beside) => start.board[beside] !== EMPTY);
}

/** The marked squares are one region of the kind named, and the move adds to it without clearing it. */
const addsTo = ({ edition, move }, { marked, region }) =>
  edition.regions.some(({ kind, squares }) => kind === region && isSame(squares, marked)) &&
  move.cleared.length === 0 &&
  squaresOf(edition, move).some((square) => marked.includes(square));

const leavesGaps = (situation, reason) =>
  addsTo(situation, reason) && gapsIn(situation.after, reason.marked) === reason.count;

const keepsRoom = ({ edition, after, planned }, { piece, marked }) =>
  !edition.rules.fair_deal &&
  isDealt(edition, planned, piece) &&
  marked.length >= 5 &&
  isFree(after, marked) &&
  [...spotsFor(edition, planned.board, edition.pieces[piece])].some(({ row, col }) =>
    isSame(squaresUnder(edition, piece, row, col), marked),
  );

function keepsMiddleFree({ edition: { size }, after }) {
  const isCentral = (along) => Math.abs(along - (size - 1) / 2) < size / 6;
  const middle = squaresWhere(
    after,
    (square) => isCentral(square % size) && isCentral(Math.floor(square / size)),
  );
  return middle.length > 0 && isFree(after, middle);
}

const countWalls = ({ edition, move }) =>
  squaresOf(edition, move).map(
    (square) => neighbours(edition.size, square).filter((side) => side === null).length,
  );

const needsAClear = (edition, position) =>
  position.streak > 0 &&
  legalPlacements(edition, position)
    .map((move) => place(edition, 0, position, move))
    .every((step) => step.cleared.length > 0 || step.position.streak === 0);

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

  empties({ edition, start, move, after }, { count }) {
    const plain = { ...edition, rules: { ...edition.rules, sweep_bonus: 0 } };
    return (
      isEmpty(after) && (count === 0 || move.points - place(plain, 0, start, move.placement).points === count)
    );
  },

  "makes-room": ({ edition, start, after }, { piece }) =>
    start.hand.includes(piece) && !hasRoom(edition, start, piece) && hasRoom(edition, after, piece),

  "only-move": ({ edition, start, move, plan }) =>
    plan.length === piecesLeft(start) &&
    legalPlacements(edition, start).every((other) => {
      const step = place(edition, 0, start, other);
      const isTwin = step.piece === move.piece && isSame(squaresOf(edition, step), squaresOf(edition, move));
      return isTwin || !canPlaceAll(edition, step.position);
    }),

  "empties-soon": ({ later }) => later.some(({ position }) => isEmpty(position)),

  "combo-rescued": ({ edition, start, after }) =>
    after.streak === start.streak + 1 && needsAClear(edition, start),

  "clears-many": ({ move: { cleared } }, { count, region }) =>
    count > 1 &&
    cleared.length === count &&
    cleared.some(({ kind }) => kind === "box") === (region === "box"),

  "combo-ahead": ({ edition, after, later }, { count }) =>
    edition.rules.streak_cap > 1 &&
    count > after.streak &&
    later.some(({ position }) => position.streak === count),

  "combo-grows": ({ edition, start, after }, { count }) =>
    edition.rules.streak_cap > 1 && after.streak === count && start.streak === count - 1,

  "opens-room": ({ edition, start, after, planned }, { piece }) =>
    !edition.rules.fair_deal &&
    isDealt(edition, planned, piece) &&
    `${[start, after, planned].map((position) => hasRoom(edition, position, piece))}` === "false,true,true",

  "clears-again": ({ move, later }, { piece }) =>
    move.cleared.length > 0 && later.some((step) => step.piece === piece && step.cleared.length > 0),

  clears: ({ move }, { region }) => `${move.cleared.map(({ kind }) => kind)}` === region,

  "only-spot": ({ edition, start, move }) => countSpots(edition, start, move.piece) === 1,

  "sets-up-many": ({ edition, later: [next] }, { piece, count, marked }) =>
    next.piece === piece && next.cleared.length === count && isSame(squaresOf(edition, next), marked),

  "combo-due": (situation, reason) =>
    addsTo(situation, reason) &&
    needsAClear(situation.edition, situation.after) &&
    situation.later[0].cleared.some(({ kind, squares }) => kind !== "box" && isSame(squares, reason.marked)),

  "three-together": (situation, reason) =>
    addsTo(situation, reason) &&
    situation.plan.every((step) =>
      squaresOf(situation.edition, step).some((at) => reason.marked.includes(at)),
    ) &&
    situation.plan[2].cleared.some(({ squares }) => isSame(squares, reason.marked)),

  "sets-up": (situation, reason) =>
    addsTo(situation, reason) &&
    situation.later.some(
      ({ piece, cleared }) =>
        piece === reason.piece && cleared.some(({ squares }) => isSame(squares, reason.marked)),
    ),

  "saves-spot": ({ edition, start, after, later }, { piece, marked }) =>
    isFree(start, marked) &&
    isFree(after, marked) &&
    later.some((step) => step.piece === piece && isSame(squaresOf(edition, step), marked)),

  plugs: (situation) => sidesMet(situation).every(Boolean),

  "next-fits": (situation, reason) =>
    addsTo(situation, reason) &&
    reason.region !== "box" &&
    [1, 2, 3].every((seed) =>
      canPlaceAll(
        situation.edition,
        place(situation.edition, seed, situation.start, situation.move.placement).position,
      ),
    ),

  "combo-waits": (situation, reason) =>
    addsTo(situation, reason) &&
    reason.region !== "box" &&
    situation.start.streak > 1 &&
    situation.planned.streak >= situation.start.streak &&
    situation.after.streak === situation.start.streak,

  "keeps-room": keepsRoom,

  "combo-ready": ({ edition, after }, { count }) =>
    edition.rules.streak_cap > 1 &&
    edition.regions.filter(({ kind, squares }) => kind !== "box" && gapsIn(after, squares) < 3).length ===
      count,

  "nearly-full": leavesGaps,

  "fills-gap": ({ edition, start, move }) =>
    squaresOf(edition, move).some((square) => narrowIn(edition, start).includes(square)),

  "keeps-boxes": ({ edition, start, after }, { count }) =>
    [start, after].every(
      (position) =>
        edition.regions.filter(({ kind, squares }) => kind === "box" && isFree(position, squares)).length ===
        count,
    ),

  corner: (situation) => countWalls(situation).includes(2) && keepsMiddleFree(situation),

  snug(situation) {
    const { edition, start, after } = situation;
    const sides = sidesMet(situation);
    return (
      2 * sides.filter(Boolean).length >= sides.length &&
      holesIn(edition, after).every((hole) => holesIn(edition, start).includes(hole))
    );
  },

  edge: (situation) => countWalls(situation).includes(1) && keepsMiddleFree(situation),

  "two-short": leavesGaps,

  builds: leavesGaps,

  "leaves-room": keepsRoom,

  fits: ({ start, plan }, { count }) => plan.length === piecesLeft(start) && count === plan.length - 1,
};

/** Kinds with the same words count as one reason. */
export const familyOf = (kind) =>
  ({ "two-short": "nearly-full", builds: "nearly-full", "leaves-room": "keeps-room" })[kind] ?? kind;

const clearsMore = ({ yours, coachs }, lesson) =>
  coachs.at(-1).lines - yours.at(-1).lines === lesson.coachs - lesson.yours && lesson.coachs > lesson.yours;

const leavesSpots = ({ edition, yours, coachs }, lesson) =>
  isDealt(edition, yours.at(-1), lesson.piece) &&
  countSpots(edition, yours.at(-1), lesson.piece) === lesson.yours &&
  countSpots(edition, coachs.at(-1), lesson.piece) === lesson.coachs &&
  lesson.coachs > lesson.yours;

/** Each way is the position after each of its moves. */
export const LESSON_CLAIMS = {
  empties: ({ yours, coachs }) => coachs.some(isEmpty) && !yours.some(isEmpty),

  combo: ({ start, yours, coachs }, lesson) =>
    start.streak === lesson.yours &&
    yours.some(({ streak }) => streak === 0) &&
    coachs.every(({ streak }) => streak >= start.streak) &&
    coachs.at(-1).streak === lesson.coachs,

  "paying-lines": (ways, lesson) =>
    clearsMore(ways, lesson) && ways.coachs.at(-1).score > ways.yours.at(-1).score,

  points: ({ yours, coachs }, lesson) =>
    coachs.at(-1).score - yours.at(-1).score === lesson.coachs - lesson.yours && lesson.coachs > lesson.yours,

  "longer-combo": ({ edition, yours, coachs }, lesson) =>
    coachs.at(-1).streak === lesson.coachs &&
    Math.min(lesson.coachs + 1, edition.rules.streak_cap) > yours.at(-1).streak + 1,

  "saves-up"({ edition, yours, coachs }, lesson) {
    const [fewer, ready] = [yours, coachs].map(
      (way) =>
        edition.regions.filter(({ kind, squares }) => kind !== "box" && gapsIn(way.at(-1), squares) < 3)
          .length,
    );
    return coachs.at(-1).lines < yours.at(-1).lines && ready === lesson.coachs && ready > fewer;
  },

  "no-room": (ways, lesson) => leavesSpots(ways, lesson) && lesson.yours === 0,

  lines: clearsMore,

  holes: ({ edition, yours, coachs }, lesson) =>
    isSame(holesIn(edition, yours.at(-1)), lesson.marked) &&
    lesson.marked.length === lesson.yours &&
    holesIn(edition, coachs.at(-1)).length < lesson.yours,

  spots: leavesSpots,

  narrow({ edition, yours, coachs }, { marked }) {
    const [gaps, fewer] = [yours, coachs].map((way) => narrowIn(edition, way.at(-1)));
    return gaps.length > fewer.length && marked.every((gap) => gaps.includes(gap) && !fewer.includes(gap));
  },

  ragged: ({ edition, yours, coachs }) =>
    countEdges(edition, yours.at(-1)) > countEdges(edition, coachs.at(-1)),
};
