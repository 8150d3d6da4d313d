/** A puzzle's hint, in steps: which piece, then where. At a dead end it says how far to undo. */

import { place } from "../../engine/rules/position.js";
import { solve } from "../../engine/solver/ask.js";
import { find, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { pieceName, placeValues } from "../../lib/text/words.js";
import { mountHintWords, POSITION_CHANGES } from "../../play/hint-words.js";
import { deadEndText, moveText } from "./words.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Run} from "../../engine/rules/run.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../../play/game.js" */

/** A shorter search is over before a word about it could be read. */
const UNNOTICED_MS = 400;

/**
 * The fewest moves to undo that are proved to be enough; 0 if no number is, and null if that is unknown.
 * @param {Edition} edition
 * @param {Setup} setup
 * @param {Run} run
 */
async function movesToUndo(edition, setup, { base, line, cursor, seed }) {
  const earlier = [base];
  for (const placement of line.slice(0, Math.max(0, cursor - 1)))
    earlier.unshift(place(edition, seed, earlier[0], placement, setup)?.position ?? base);
  let isSure = true;
  for (const [index, position] of earlier.slice(0, cursor).entries()) {
    const { verdict } = await solve(edition.rules, setup, position);
    if (verdict === "solvable") return index + 1;
    isSure &&= verdict === "unsolvable";
  }
  return isSure ? 0 : null;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {HTMLElement[]} slots
 * @returns {() => Promise<unknown>} Shows the next step.
 */
export function mountPuzzleHints(game, board, slots) {
  const say = mountHintWords(game);
  /** @type {Placement[]} What is left of the solution that the hints follow. */
  let plan = [];
  let isPieceShown = false;
  /** Rises with every change of position, so that a late answer is known for one. */
  let changes = 0;
  let searchingAt = -1;

  /** @param {number | null} hinted */
  function markSlot(hinted) {
    for (const [index, slot] of slots.entries()) setAttributes(slot, { "data-hinted": index === hinted });
    // The first step asks for a second press, which is then no double tap.
    setAttributes(find(".tools [data-action=hint]"), { "data-repeats": hinted !== null });
  }

  game.on((event) => {
    if (!POSITION_CHANGES.includes(event.type)) return;
    changes++;
    const isFollowed = event.type === "placed" && `${event.outcome.placement}` === `${plan[0]}`;
    plan = isFollowed ? plan.slice(1) : [];
    isPieceShown = false;
    markSlot(null);
  });

  /** @param {Placement} placement */
  function showStep([slot, row, col]) {
    const piece = game.pieceIn(slot);
    if (!piece) return;
    markSlot(isPieceShown ? null : slot);
    if (isPieceShown) {
      game.selection.hold(slot, { row, col }, { isHinted: true });
      board.focus();
      const spot = gettext("row %(row)s, column %(column)s", placeValues({ row, col }));
      say(moveText(game.edition, game.run, plan), spot);
    } else {
      game.selection.release();
      const values = { number: slot + 1, name: pieceName(piece) };
      say(
        gettext("Play piece %(number)s next. Press Hint again to see where.", values),
        gettext("Piece %(number)s: %(name)s", values),
      );
    }
    isPieceShown = true;
  }

  return async () => {
    const { edition, run } = game;
    const { setup } = run;
    if (!setup || searchingAt === changes) return;
    const askedAt = changes;
    searchingAt = askedAt;
    /** @param {string} text */
    const tell = (text) => askedAt === changes && game.say(text);
    const waiting = setTimeout(tell, UNNOTICED_MS, gettext("Looking for a way…"));
    try {
      const answer = plan.length > 0 ? null : await solve(edition.rules, setup, run.position);
      if (answer?.verdict === "unknown") return tell(gettext("This puzzle is too big for a hint just now."));
      const found = answer ? answer.verdict === "solvable" && answer.placements : plan;
      const moves = found ? 0 : await movesToUndo(edition, setup, run);
      if (askedAt !== changes || game.selection.isDragging || !game.command("hint")) return;
      plan = found || [];
      if (found) return showStep(found[0]);
      game.selection.release();
      say(deadEndText(moves));
    } catch {
      tell(gettext("No hint could be worked out just now."));
    } finally {
      clearTimeout(waiting);
      if (searchingAt === askedAt) searchingAt = -1;
    }
  };
}
