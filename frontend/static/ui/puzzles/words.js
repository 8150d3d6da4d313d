/** What the puzzle screen says of a goal, an outcome and a dead end. */

import { countEmpty } from "../../rules/board.js";
import { targetsOf } from "../../rules/setup.js";
import { gettext, ngettext } from "../../text/gettext.js";

/** @import {Position} from "../../rules/position.js" */
/** @import {Run} from "../../rules/run.js" */
/** @import {Setup} from "../../rules/setup.js" */

/**
 * @typedef {object} GoalWords
 * @property {string} goal
 * @property {string} progress
 * @property {string} advice How such a goal is met, for a puzzle that has no sentence of its own.
 * @property {number} done
 * @property {number} all Zero for a goal that is not met in steps.
 */

/**
 * @param {Setup} setup
 * @param {Position} position
 * @returns {GoalWords}
 */
export function goalWords(setup, { board, lines, placements, targets = [] }) {
  const { goal, pieces } = setup;
  if (goal.kind === "sweep") {
    const left = board.length - countEmpty(board);
    return {
      goal: gettext("Empty the board"),
      progress: ngettext("%(count)s square left", "%(count)s squares left", left),
      advice: gettext("Clear lines until no square is left."),
      done: 0,
      all: 0,
    };
  }
  if (goal.kind === "lines") {
    const steps = { done: Math.min(lines, goal.lines), all: goal.lines };
    return {
      goal: ngettext("Clear %(count)s line", "Clear %(count)s lines", goal.lines),
      progress: gettext("%(done)s of %(all)s cleared", steps),
      advice: gettext("Fill a row or a column to clear it."),
      ...steps,
    };
  }
  if (goal.kind === "collect") {
    const all = targetsOf(setup).length;
    const steps = { done: all - targets.length, all };
    return {
      goal: ngettext("Collect %(count)s gem", "Collect %(count)s gems", all),
      progress: gettext("%(done)s of %(all)s collected", steps),
      advice: gettext("To collect a gem, clear its row or its column."),
      ...steps,
    };
  }
  const steps = { done: placements, all: pieces.length };
  return {
    goal: ngettext("Fit %(count)s piece", "Fit all %(count)s pieces", pieces.length),
    progress: gettext("%(done)s of %(all)s placed", steps),
    advice: gettext("Place the pieces in any order. Clearing a line makes room."),
    ...steps,
  };
}

/**
 * @param {Run} run One that is over.
 * @returns {{headline: string, detail: string, isFirstTry: boolean}}
 */
export function outcomeWords({ outcome, position, practice, hints, undos, restarts }) {
  if (outcome === "solved") {
    const isFirstTry = !practice && hints + undos + restarts === 0;
    const helped = hints > 0 ? gettext("With a hint.") : gettext("You kept at it.");
    const detail = isFirstTry ? gettext("First try, with no hint.") : helped;
    return { headline: gettext("Solved!"), detail, isFirstTry };
  }
  const details = [
    gettext("No piece is left."),
    gettext("The last piece fits nowhere."),
    gettext("Neither piece fits."),
    gettext("None of the three pieces fits."),
  ];
  const detail = details[position.hand.filter(Boolean).length];
  return { headline: gettext("Not solved."), detail, isFirstTry: false };
}

/** @param {number | null} moves How many to undo to get out of it; 0 if no number will do, null if unknown. */
export function deadEndText(moves) {
  if (moves === null) return gettext("This can no longer be solved. Undo a move, or restart.");
  return moves === 0
    ? gettext("This puzzle has no solution.")
    : ngettext(
        "This can no longer be solved. Undo %(count)s move.",
        "This can no longer be solved. Undo %(count)s moves.",
        moves,
      );
}
