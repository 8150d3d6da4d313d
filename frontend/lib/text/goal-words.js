/** A setup's goal in words, for the game page and the review. */

import { countEmpty } from "../../engine/rules/board.js";
import { targetsOf } from "../../engine/rules/setup.js";
import { gettext, ngettext } from "./gettext.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */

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
export function goalWords(setup, { board, lines, placements, targets, things }) {
  const { goal, pieces = [] } = setup;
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
      // Translators: Lines. To avoid agreement, write it as "Cleared: 1 of 3".
      progress: gettext("%(done)s of %(all)s cleared", steps),
      advice: gettext("Fill a row or a column to clear it."),
      ...steps,
    };
  }
  if (goal.kind === "collect" || goal.kind === "gems") {
    const all = goal.kind === "gems" ? goal.gems : targetsOf(setup).length;
    const steps = { done: things ? Math.min(all, things.collected) : all - targets.length, all };
    return {
      goal: ngettext("Collect %(count)s gem", "Collect %(count)s gems", all),
      // Translators: Gems. To avoid agreement, write it as "Collected: 1 of 3".
      progress: gettext("%(done)s of %(all)s collected", steps),
      advice: gettext("To collect a gem, clear its row or its column."),
      ...steps,
    };
  }
  const steps = { done: placements, all: pieces.length };
  return {
    goal:
      pieces.length === 2
        ? gettext("Fit both pieces")
        : ngettext("Fit %(count)s piece", "Fit all %(count)s pieces", pieces.length),
    // Translators: Pieces. To avoid agreement, write it as "Placed: 1 of 3".
    progress: gettext("%(done)s of %(all)s placed", steps),
    advice: gettext("Place the pieces in any order. Clearing a line makes room."),
    ...steps,
  };
}
