/**
 * Why a hint's move is better than the obvious one. A reason is a claim that has been worked out exactly, as data;
 * play/input/hint-reasons.js words it.
 */

import { squaresOfRegions } from "../rules/regions.js";
import { countBits, countFilled, gapsIn, hasRoom, lowestBit, squaresIn, startsIn } from "./bits.js";
import { isPlaceable, strandedIn } from "./danger.js";
import { countEdges, isFilled, loneHoles, narrowGaps } from "./gaps.js";
import { stepsKept } from "./mode-goals.js";
import { obviousSteps, stepsOf } from "./steps.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Region} from "../rules/regions.js" */
/** @import {Shape} from "./bits.js" */
/** @import {Plan, Planner, VisiblePosition} from "./planner.js" */
/** @import {State, Step} from "./steps.js" */

/**
 * @typedef {object} Reason
 * @property {keyof typeof FINDERS | "lost" | "left-over" | "close"} kind
 * @property {number[]} [marked] The squares that it is about, as board indexes.
 * @property {Placement} [crossed] The obvious move, where the reason speaks against it.
 * @property {string} [piece]
 * @property {number} [count] What the coach's moves reach.
 * @property {number} [obviousCount] What obvious moves reach.
 *
 * @typedef {object} Comparison
 * @property {number} size
 * @property {Region[]} regions
 * @property {Shape[]} dealt The pieces that the next hand can hold, biggest first.
 * @property {boolean} hasCombos
 * @property {Stake | null} calm In Zen, while the board is calm.
 * @property {Stake | null} combo In Combo hunt, while there is a combo.
 * @property {State} start
 * @property {Step[]} plan
 * @property {Step[]} obvious
 * @property {Int32Array} planned The board after the plan.
 * @property {Int32Array} unplanned The board after the obvious moves.
 * @property {boolean} isObvious Whether the plan starts with the obvious move.
 * @property {boolean} avoidsObvious Whether the plan never makes that move.
 * @property {() => boolean} isSafeAnyway Whether obvious moves keep the mode's count, and room for any next hand.
 *
 * @typedef {{planned: number, obvious: number}} Stake For how many moves each way keeps the mode's count going.
 *
 * @typedef {Omit<Reason, "kind" | "piece"> & {shape?: Shape}} Finding
 * @typedef {(comparison: Comparison) => Finding | false | undefined} Finder
 */

/** A board with no more than this share filled is easy, if obvious moves leave room for any next hand. */
const EASY_SHARE = 0.12;
/** A line with no more gaps than this is nearly full. */
const FEW_GAPS = 3;

/** @type {(board: Int32Array, line: Region) => boolean} */
const isNear = (board, line) => gapsIn(board, line) <= FEW_GAPS;

/** @type {(size: number, shape: Shape, row: number, col: number) => number[]} */
const squaresAt = (size, { downs, rights }, row, col) =>
  Array.from(downs, (down, square) => (row + down) * size + col + rights[square]);

/** @type {(size: number, step: Step) => number[]} */
const squaresOf = (size, { shape, placement: [, row, col] }) => squaresAt(size, shape, row, col);

/** @param {Region[]} lines */
const squaresAlong = (lines) => [...squaresOfRegions(lines)];

/** @type {(step: Step, line: Region) => boolean} */
const addsTo = ({ shape, placement: [, row, col] }, line) => squaresIn(line, shape, row, col) > 0;

/** @param {Step[]} steps */
const linesOf = (steps) => steps.flatMap(({ lines }) => lines);

/** @param {Step[]} steps */
const longestCombo = (steps) => Math.max(...steps.map(({ streak }) => streak));

/** @type {(one: Step, other: Step) => boolean} Twin pieces make the same move. */
const isSameMove = (one, other) =>
  one.shape === other.shape &&
  one.placement[1] === other.placement[1] &&
  one.placement[2] === other.placement[2];

/**
 * The squares of some sort that the worse board has and none of the others do, if it has more than the better one.
 * @param {(board: Int32Array) => number[]} find
 * @param {Int32Array} worse
 * @param {Int32Array} better
 * @param {Int32Array} now Only squares that are empty on it can be pointed at as gaps.
 * @param {Int32Array[]} others
 */
function avoided(find, worse, better, now, ...others) {
  const [found, kept] = [find(worse), find(better)];
  if (found.length <= kept.length) return [];
  const elsewhere = [...kept, ...[now, ...others].flatMap(find)];
  return found.filter((square) => !elsewhere.includes(square) && !isFilled(now, square));
}

/**
 * How many spots a piece has, and the squares of the first.
 * @param {Int32Array} board
 * @param {Shape} shape
 */
function roomFor(board, shape) {
  const size = board.length >> 1;
  let [spots, top] = [0, 0];
  for (let row = size - shape.height; row >= 0; row--) {
    const here = countBits(startsIn(board, shape, row));
    if (here) [spots, top] = [spots + here, row];
  }
  return { spots, first: () => squaresAt(size, shape, top, lowestBit(startsIn(board, shape, top))) };
}

/** @type {(comparison: Comparison, shape: Shape) => number[]} Where the plan puts a piece after its first move. */
const laterSpot = ({ size, plan }, shape) =>
  squaresOf(size, plan.find((step, index) => index > 0 && step.shape === shape) ?? plan[0]);

/**
 * The fullest line that this move adds to, if it has few enough gaps, and obvious moves leave it further from full.
 * @param {Comparison} comparison
 * @param {number} mostGaps
 */
function lineBuilt({ regions, avoidsObvious, plan, planned, unplanned, obvious }, mostGaps) {
  if (!avoidsObvious) return false;
  const cleared = linesOf([...plan, ...obvious]);
  let best;
  let count = mostGaps + 1;
  for (const line of regions) {
    const gaps = gapsIn(plan[0].board, line);
    if (gaps >= count || cleared.includes(line) || !addsTo(plan[0], line)) continue;
    const isAhead = gaps < gapsIn(obvious[0].board, line);
    if (isAhead && gapsIn(planned, line) < gapsIn(unplanned, line)) [best, count] = [line, gaps];
  }
  return best && { count, marked: squaresAlong([best]) };
}

/**
 * The first that finds something gives the reason, so what matters most comes first.
 * @satisfies {Record<string, Finder>}
 */
const FINDERS = {
  strands(comparison) {
    const [{ board, hand, placement }] = comparison.obvious;
    const rest = hand.filter((shape) => shape !== null);
    if (isPlaceable(board, rest)) return false;
    const [shape] = strandedIn(board, rest);
    return { shape, crossed: placement, marked: shape && laterSpot(comparison, shape) };
  },

  "makes-room"({ start, plan: [move] }) {
    const shape = move.hand.find((held) => held && !hasRoom(start.board, held) && hasRoom(move.board, held));
    return shape ? { shape, marked: squaresAlong(move.lines) } : false;
  },

  "hand-strands"(comparison) {
    const shape = comparison.obvious.at(-1)?.hand.find(Boolean);
    return shape ? { shape, marked: laterSpot(comparison, shape) } : false;
  },

  "calm-ends": ({ calm }) => calm?.planned === 0 && {},

  "calm-kept": ({ calm }) => (calm && calm.planned > calm.obvious ? { count: calm.planned } : false),

  "combo-ends": ({ combo }) => combo?.planned === 0 && {},

  "combo-waits"({ hasCombos, plan, obvious: [tempting] }) {
    if (!hasCombos || plan[0].lines.length > 0 || longestCombo(plan) < 2) return false;
    const line = tempting.lines.find((line) => linesOf(plan).includes(line));
    return line && { marked: squaresAlong([line]) };
  },

  "combo-longer"({ hasCombos, plan, obvious }) {
    const count = longestCombo(plan);
    if (!hasCombos || count < 2 || count <= longestCombo(obvious)) return false;
    const last = plan.findIndex(({ streak }) => streak === count);
    return {
      count,
      marked: squaresAlong(linesOf(plan.slice(Math.max(0, last + 1 - count), last + 1))),
    };
  },

  "combo-kept": ({ hasCombos, isObvious, plan: [{ streak, lines }] }) =>
    hasCombos && isObvious && streak > 1 && { count: streak, marked: squaresAlong(lines) },

  "combo-goes-on": ({ combo, plan: [{ streak, lines }] }) =>
    combo !== null && { count: streak, marked: squaresAlong(lines) },

  "combo-builds"({ regions, hasCombos, start, plan, obvious: [tempting] }) {
    if (!hasCombos || linesOf(plan).length > 0 || tempting.lines.length === 0) return false;
    const line = regions.find(
      (line) => isNear(plan[0].board, line) && !isNear(start.board, line) && !tempting.lines.includes(line),
    );
    return line && { marked: squaresAlong([line]) };
  },

  "combo-saved"({ hasCombos, plan, planned, obvious }) {
    if (!hasCombos || linesOf(plan).length > 0) return false;
    const line = linesOf(obvious).find((line) => isNear(planned, line));
    return line && { marked: squaresAlong([line]) };
  },

  easy: ({ size, start, isSafeAnyway }) =>
    countFilled(start.board) <= EASY_SHARE * size ** 2 && isSafeAnyway() && {},

  "keeps-room"({ dealt, planned, unplanned }) {
    const shape = dealt.find((shape) => !hasRoom(unplanned, shape) && hasRoom(planned, shape));
    return shape && { shape, marked: roomFor(planned, shape).first() };
  },

  hole({ avoidsObvious, start, plan: [move], planned, obvious: [tempting] }) {
    const holes = avoidsObvious ? avoided(loneHoles, tempting.board, move.board, start.board, planned) : [];
    return holes.length > 0 && { marked: holes.slice(0, 1), crossed: tempting.placement };
  },

  "sets-up"({ plan: [move, ...later], obvious }) {
    if (move.lines.length > 0) return false;
    const line = linesOf(later).find((line) => addsTo(move, line) && !linesOf(obvious).includes(line));
    if (!line) return false;
    return {
      shape: later.find(({ lines }) => lines.includes(line))?.shape,
      marked: squaresAlong([line]),
    };
  },

  "more-lines"({ plan, obvious }) {
    const [lines, obviousCount] = [linesOf(plan), linesOf(obvious).length];
    return lines.length > obviousCount && { count: lines.length, marked: squaresAlong(lines) };
  },

  "hand-hole"({ start, planned, unplanned }) {
    const holes = avoided(loneHoles, unplanned, planned, start.board);
    return holes.length > 0 && { marked: holes.slice(0, 1) };
  },

  "obvious-clear": ({ isObvious, plan: [{ lines }] }) =>
    isObvious && lines.length > 0 && { count: lines.length, marked: squaresAlong(lines) },

  "nearly-full": (comparison) => lineBuilt(comparison, FEW_GAPS - 1),

  "more-spots"({ dealt, planned, unplanned }) {
    for (const shape of dealt.filter(({ squares }) => 2 * squares > dealt[0].squares)) {
      const [room, obviousCount] = [roomFor(planned, shape), roomFor(unplanned, shape).spots];
      // A spot or two more among dozens is no reason.
      if (room.spots >= 1.25 * obviousCount + 1)
        return { shape, count: room.spots, obviousCount, marked: room.first() };
    }
  },

  "narrow-gaps"({ isObvious, start, planned, unplanned }) {
    const gaps = isObvious ? [] : avoided(narrowGaps, unplanned, planned, start.board);
    return gaps.length > 1 && { marked: gaps };
  },

  obvious: ({ isObvious }) => isObvious && {},

  smoother({ size, plan, planned, unplanned }) {
    if (countEdges(planned) >= countEdges(unplanned)) return false;
    const placed = new Set(plan.flatMap((step) => squaresOf(size, step)));
    const marked = [...placed].filter((square) => isFilled(planned, square));
    return marked.length > 0 && { marked };
  },

  builds: (comparison) => lineBuilt(comparison, FEW_GAPS + 1),

  "either-way": ({ isSafeAnyway }) => isSafeAnyway() && {},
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
 * @param {VisiblePosition} visible
 * @param {Plan} advice
 * @returns {Reason}
 */
export function reasonFor(planner, visible, { placements, isWhole }) {
  if (!isWhole) return lossIn(planner, visible, placements);
  const { size, regions, rules } = planner.edition;
  const start = planner.stateOf(visible);
  const [plan, obvious] = [stepsOf(start, placements), obviousSteps(start)];
  const unplanned = obvious[obvious.length - 1].board;
  const score = visible.score + planner.pointsOf(obvious);
  const { goal, mode } = planner;
  const stake = goal?.(start.board, start.streak)
    ? { planned: stepsKept(goal, plan), obvious: stepsKept(goal, obvious) }
    : null;
  /** @type {Comparison} */
  const comparison = {
    size,
    regions,
    dealt: planner.dealtAt(score),
    hasCombos: rules.streak_cap > 1 && mode !== "zen",
    calm: mode === "zen" ? stake : null,
    combo: mode === "hunt" ? stake : null,
    start,
    plan,
    obvious,
    planned: plan[plan.length - 1].board,
    unplanned,
    isObvious: isSameMove(plan[0], obvious[0]),
    avoidsObvious: !plan.some((step) => isSameMove(step, obvious[0])),
    isSafeAnyway: () => (!stake || stake.obvious === plan.length) && planner.dangerOn(unplanned, score) === 0,
  };
  for (const [kind, find] of /** @type {[Reason["kind"], Finder][]} */ (Object.entries(FINDERS))) {
    const found = find(comparison);
    if (!found) continue;
    const { shape, ...rest } = found;
    return { kind, ...rest, piece: shape && planner.idOf(shape) };
  }
  return { kind: "close" };
}
