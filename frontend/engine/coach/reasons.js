/**
 * What the first move of the coach's plan does for the player. A reason is a claim that has been worked out exactly,
 * as data; lib/text/reason-words.js words it. It needs a position and nothing else of a game.
 */

import { countEmpty, EMPTY, fillAndClear, fitsAnywhere, spotsFor } from "../rules/board.js";
import { isLine } from "./bits.js";
import { countGaps, countNearlyFull, isFree, loneHoles, narrowGaps, roomFor, sidesOf } from "./gaps.js";
import { stepsOfPlan } from "./plan-outcome.js";
import { makesRoom, meets, pointAt, squaresOf } from "./reason-parts.js";

/** @import {Edition, Piece} from "../rules/edition.js" */
/** @import {Outcome, Placement} from "../rules/position.js" */
/** @import {Region} from "../rules/regions.js" */
/** @import {Plan, Planner, VisiblePosition} from "./planner.js" */

/**
 * @typedef {object} Reason
 * @property {keyof typeof URGENT | keyof typeof CLEARING | keyof typeof BUILDING | "lost" | "left-over" | "fits"
 *   | import("./stage/reasons.js").StageReasonKind} kind
 * @property {number[]} [marked] The one line, box or spot that it points at, as board indexes. A move that clears
 *   has none, as its preview marks those lines already.
 * @property {Region["kind"]} [region] The kind of the region that it speaks of.
 * @property {string} [piece]
 * @property {number} [count]
 *
 * @typedef {object} Situation
 * @property {Planner} planner
 * @property {Edition} edition
 * @property {VisiblePosition} start
 * @property {Outcome} move
 * @property {Outcome[]} later The rest of the plan.
 * @property {number[]} squares Those that the move covers.
 * @property {string} after The board after the move.
 * @property {string} planned The board after the whole plan.
 * @property {Piece[]} dealt The pieces that the next hand can hold, biggest first.
 * @property {boolean} hasCombos
 *
 * @typedef {(situation: Situation) => Omit<Reason, "kind"> | false | undefined} Finder
 */

/** A piece with no more spots than this is short of room. */
const FEW_SPOTS = 3;
const BIG_SQUARES = 5;
/** Zen's calm: the same share as in the rules. */
const CALM_PERCENT_EMPTY = 70;

/** @type {(board: string, more?: number) => boolean} Whether it is calm, with so many more squares filled. */
const isCalm = (board, more = 0) => (countEmpty(board) - more) * 100 >= board.length * CALM_PERCENT_EMPTY;

/**
 * The fullest region that the move adds to, if it then has few enough gaps.
 * @param {Situation} situation
 * @param {number} mostGaps
 */
function regionBuilt({ edition, squares, after }, mostGaps, regions = edition.regions) {
  const [fullest] = regions
    .filter((region) => meets(region, squares))
    .map((region) => ({ ...pointAt(region), count: countGaps(after, region.squares) }))
    .sort((one, other) => one.count - other.count);
  return fullest?.count <= mostGaps && fullest;
}

/** @type {(situation: Situation, mostGaps: number) => ReturnType<Finder>} A row or a column only. */
const lineBuilt = (situation, mostGaps) =>
  regionBuilt(situation, mostGaps, situation.edition.regions.filter(isLine));

/**
 * A spot that the whole plan leaves free for one of the biggest pieces, if that has few enough.
 * @param {Situation} situation
 * @param {number} mostSpots
 */
function roomKept({ edition, dealt, after, planned }, mostSpots) {
  // A fair deal sends no piece that would lack room.
  if (edition.rules.fair_deal) return false;
  const biggest = dealt.filter(
    ({ offsets }) => offsets.length >= Math.max(BIG_SQUARES, dealt[0].offsets.length),
  );
  for (const piece of biggest) {
    const spots = roomFor(edition, after, piece);
    const marked = spots.find((spot) => isFree(planned, spot));
    if (marked && spots.length <= mostSpots) return { piece: piece.id, marked };
  }
}

/** @param {Situation} situation The share of the piece's outline that meets a wall or a block. */
function shareTouching({ edition, start, squares }) {
  const sides = squares
    .flatMap((square) => sidesOf(edition, square))
    .filter((side) => !squares.includes(side));
  return sides.filter((side) => start.board[side] !== EMPTY).length / sides.length;
}

/** @param {Situation} situation The most walls that one of the piece's squares meets, if the middle stays empty. */
function wallsBesideFreeMiddle({ edition, squares, after }) {
  const { size } = edition;
  const margin = Math.floor(size / 3);
  for (let row = margin; row < size - margin; row++)
    if (countEmpty(after.slice(row * size + margin, (row + 1) * size - margin)) < size - 2 * margin) return 0;
  return Math.max(...squares.map((square) => sidesOf(edition, square).filter((side) => side < 0).length));
}

/** @type {Finder} */
function comboAhead({ hasCombos, start, move, later }) {
  const count = Math.max(0, ...later.map(({ position }) => position.streak));
  const isUnbroken = start.streak === 0 || move.position.streak > 0;
  return hasCombos && isUnbroken && count > Math.max(1, move.position.streak) && { count };
}

/**
 * In each of these tables, the first that finds something gives the reason. These come before any other.
 * @satisfies {Record<string, Finder>}
 */
const URGENT = {
  "calm-ends": ({ planner, start, after }) =>
    planner.mode === "zen" && isCalm(start.board) && !isCalm(after) && {},

  "combo-ends": ({ planner, start, move }) =>
    planner.mode === "hunt" && start.streak > 0 && move.position.streak === 0 && {},

  empties: ({ planner, edition, move }) =>
    move.swept && { count: planner.mode === "zen" ? 0 : (edition.rules.sweep_bonus ?? 0) },

  "makes-room": makesRoom,

  "only-move"({ planner, edition, start: { board, hand }, move, later }) {
    if (later.length === 0) return false;
    const [, ...chosen] = move.placement;
    for (const [slot, id] of hand.entries()) {
      if (!id) continue;
      const rest = hand.map((held, index) => (index === slot ? null : held));
      for (const { row, col } of spotsFor(edition, board, edition.pieces[id])) {
        if (id === move.piece && row === chosen[0] && col === chosen[1]) continue;
        const left = fillAndClear(edition, board, edition.pieces[id], row, col).board;
        if (planner.isPlaceable({ board: left, hand: rest })) return false;
      }
    }
    return {};
  },

  "empties-soon": ({ later }) => later.some(({ swept }) => swept) && {},
};

/** @satisfies {Record<string, Finder>} For a move that clears. */
const CLEARING = {
  "calm-kept": ({ planner, start, squares, after }) =>
    planner.mode === "zen" &&
    isCalm(start.board) &&
    !isCalm(start.board, squares.length) &&
    isCalm(after) &&
    {},

  "combo-rescued": ({ hasCombos, start }) => hasCombos && start.streak > 0 && start.grace === 0 && {},

  "clears-many": ({ move: { cleared } }) =>
    cleared.length > 1 && { count: cleared.length, region: cleared.find((region) => !isLine(region))?.kind },

  // A long combo clears twice in most hands, so only a clear that comes at once is news.
  "combo-ahead": (situation) => situation.later[0]?.cleared.length > 0 && comboAhead(situation),

  "combo-grows": ({ hasCombos, move: { position } }) =>
    hasCombos && position.streak > 1 && { count: position.streak },

  "opens-room"({ edition, dealt, start, after, planned }) {
    if (edition.rules.fair_deal) return false;
    const piece = dealt.find(
      (piece) =>
        !fitsAnywhere(edition, start.board, piece) &&
        [after, planned].every((board) => fitsAnywhere(edition, board, piece)),
    );
    return piece && { piece: piece.id };
  },

  "clears-again"({ later }) {
    const step = later.find(({ cleared }) => cleared.length > 0);
    return step && { piece: step.piece };
  },

  clears: ({ move }) => ({ region: move.cleared[0].kind }),
};

/** @satisfies {Record<string, Finder>} For a move that clears nothing. */
const BUILDING = {
  "only-spot": ({ edition, start, move }) =>
    roomFor(edition, start.board, edition.pieces[move.piece]).length === 1 && {},

  "sets-up-many"({ edition, squares, later: [next] }) {
    if (!next || next.cleared.length < 2 || !next.cleared.some((region) => meets(region, squares)))
      return false;
    return { piece: next.piece, count: next.cleared.length, marked: squaresOf(edition, next) };
  },

  "combo-due"({ hasCombos, squares, move: { position }, later: [next] }) {
    if (!hasCombos || position.streak === 0 || position.grace !== 0) return false;
    const line = next?.cleared.find((region) => isLine(region) && meets(region, squares));
    return line && pointAt(line);
  },

  "three-together"({ edition, squares, later: [next, last] }) {
    if (!last || next.cleared.length > 0) return false;
    const region = last.cleared.find(
      (region) => meets(region, squares) && meets(region, squaresOf(edition, next)),
    );
    return region && pointAt(region);
  },

  "sets-up"({ squares, later }) {
    const step = later.find(({ cleared }) => cleared.length > 0);
    const region = step?.cleared.find((region) => meets(region, squares));
    return region && { piece: step?.piece, ...pointAt(region) };
  },

  "saves-spot"({ edition, after, later }) {
    const step = later.find(
      (step) =>
        isFree(after, squaresOf(edition, step)) &&
        roomFor(edition, after, edition.pieces[step.piece]).length <= FEW_SPOTS,
    );
    return step && { piece: step.piece, marked: squaresOf(edition, step) };
  },

  plugs: (situation) => shareTouching(situation) === 1 && {},

  "next-fits"(situation) {
    const { planner, edition, dealt, after, later } = situation;
    if (!edition.rules.fair_deal || later.length > 0) return false;
    // Worth saying only where the board looks too full, and true only if there is a hand to fall back on.
    const { id } = dealt[dealt.length - 1];
    const looksFull = dealt.some((piece) => !fitsAnywhere(edition, after, piece));
    return looksFull && planner.isPlaceable({ board: after, hand: [id, id, id] }) && lineBuilt(situation, 3);
  },

  "combo-waits"(situation) {
    const { hasCombos, move, later } = situation;
    const lasts = [move, ...later].every(({ position }) => position.streak > 1);
    return hasCombos && lasts && lineBuilt(situation, 3);
  },

  "keeps-room": (situation) => roomKept(situation, FEW_SPOTS),

  "combo-ready"({ hasCombos, edition, start, after }) {
    const [before, count] = [start.board, after].map((board) => countNearlyFull(edition, board));
    return hasCombos && count > 2 && count > before && { count };
  },

  "combo-ahead": comboAhead,

  "nearly-full": (situation) => regionBuilt(situation, 1),

  "fills-gap"({ edition, start, squares, after }) {
    const [narrow, left] = [narrowGaps(edition, start.board), narrowGaps(edition, after)];
    return left.length < narrow.length && squares.some((square) => narrow.includes(square)) && {};
  },

  "keeps-boxes"({ edition, start, after }) {
    const [before, count] = [start.board, after].map(
      (board) =>
        edition.regions.filter(({ kind, squares }) => kind === "box" && isFree(board, squares)).length,
    );
    return count > 0 && count === before && { count };
  },

  corner: (situation) => wallsBesideFreeMiddle(situation) === 2 && {},

  "two-short": (situation) => regionBuilt(situation, 2),

  snug(situation) {
    const { edition, start, after } = situation;
    const holes = loneHoles(edition, start.board);
    return (
      shareTouching(situation) >= 0.5 && loneHoles(edition, after).every((hole) => holes.includes(hole)) && {}
    );
  },

  edge: (situation) => wallsBesideFreeMiddle(situation) === 1 && {},

  builds: (situation) => regionBuilt(situation, situation.edition.size >> 1),

  "leaves-room": (situation) => roomKept(situation, Infinity),
};

/**
 * Pieces can shut each other out though each has room, and then it is the plan that chooses which is left.
 * @param {Planner} planner
 * @param {VisiblePosition} visible
 * @param {Placement[]} placements
 * @returns {Reason}
 */
function lossIn(planner, visible, placements) {
  const [piece] = planner.stranded(visible);
  if (piece) return { kind: "lost", piece };
  const left = visible.hand.find((id, slot) => id && !placements.some(([placed]) => placed === slot));
  return { kind: "left-over", piece: left ?? undefined };
}

/**
 * @param {Planner} planner
 * @param {VisiblePosition} start
 * @param {Plan} plan
 * @returns {Reason}
 */
export function reasonFor(planner, start, { placements, isWhole }) {
  if (!isWhole) return lossIn(planner, start, placements);
  const { edition, mode } = planner;
  const [move, ...later] = stepsOfPlan(edition, start, placements);
  const { board: planned, score } = (later.at(-1) ?? move).position;
  /** @type {Situation} */
  const situation = {
    planner,
    edition,
    start,
    move,
    later,
    squares: squaresOf(edition, move),
    after: move.position.board,
    planned,
    dealt: planner.dealtAt(score).map((shape) => edition.pieces[planner.idOf(shape)]),
    hasCombos: edition.rules.streak_cap > 1 && mode !== "zen",
  };
  const finders = Object.entries({ ...URGENT, ...(move.cleared.length > 0 ? CLEARING : BUILDING) });
  for (const [kind, find] of /** @type {[Reason["kind"], Finder][]} */ (finders)) {
    const found = find(situation);
    if (found) return { kind, ...found };
  }
  return { kind: "fits", count: later.length };
}
