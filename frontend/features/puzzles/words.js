/** What the puzzle screen says of an outcome, of a hinted move and of a dead end. */

import { EMPTY } from "../../engine/rules/board.js";
import { place } from "../../engine/rules/position.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { endingText } from "../../lib/text/words.js";
import { shortfallOf } from "./shortfall.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Run} from "../../engine/rules/run.js" */
/** @import {Goal, Setup} from "../../engine/rules/setup.js" */

/** @type {Record<Exclude<Goal["kind"], "gems">, (count: number) => string>} */
const MISSING = {
  lines: (count) => ngettext("%(count)s line short", "%(count)s lines short", count),
  collect: (count) => ngettext("%(count)s gem short", "%(count)s gems short", count),
  sweep: (count) => ngettext("%(count)s square left", "%(count)s squares left", count),
  fit: (count) => ngettext("%(count)s piece left over", "%(count)s pieces left over", count),
};

/**
 * @param {Edition} edition
 * @param {Setup} setup
 * @param {Run} run One that is over.
 * @param {boolean} [hasFinishedChapter]
 * @returns {{headline: string, detail: string, isFirstTry: boolean}}
 */
export function outcomeWords(edition, setup, run, hasFinishedChapter) {
  const { outcome, position, practice, hints, undos, restarts } = run;
  if (outcome === "solved") {
    const isFirstTry = !practice && hints + undos + restarts === 0;
    const helped = hints > 0 ? gettext("With a hint.") : gettext("You kept at it.");
    const detail = isFirstTry ? gettext("First try, with no hint.") : helped;
    return {
      headline: hasFinishedChapter ? gettext("Chapter complete!") : gettext("Solved!"),
      detail,
      isFirstTry,
    };
  }
  return {
    headline: MISSING[setup.goal.kind === "gems" ? "collect" : setup.goal.kind](
      shortfallOf(edition, setup, position).count,
    ),
    detail: position.hand.some(Boolean) ? endingText({ position }) : gettext("No piece is left."),
    isFirstTry: false,
  };
}

/**
 * What the first move of a solution does.
 * @param {Edition} edition
 * @param {Pick<Run, "seed" | "setup" | "position">} run
 * @param {import("../../engine/rules/position.js").Placement[]} plan
 */
export function moveText(edition, { seed, setup, position }, [move, ...later]) {
  const first = place(edition, seed, position, move, setup);
  if (!first || later.length === 0) return gettext("It goes here, and solves the puzzle.");
  const gems = position.targets.length - first.position.targets.length;
  if (gems > 0)
    return ngettext(
      "It goes here, and collects %(count)s gem.",
      "It goes here, and collects %(count)s gems.",
      gems,
    );
  const lines = first.cleared.length;
  if (lines > 0)
    return ngettext(
      "It goes here, and clears %(count)s line.",
      "It goes here, and clears %(count)s lines.",
      lines,
    );
  const squares = edition.pieces[first.piece].offsets.map(
    (offset) => move[1] * edition.size + move[2] + offset,
  );
  let reached = first.position;
  for (const placement of later) {
    reached = place(edition, seed, reached, placement, setup)?.position ?? reached;
    if (squares.some((square) => reached.board[square] === EMPTY))
      return gettext("It goes here, in a line that you will clear later.");
  }
  return gettext("It goes here, and leaves room for the rest.");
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
