/** Hints: one move, held over its spot, with what it does. Asking again there shows the rest of the coach's plan. */

import { drawMark, drawOutlines } from "../../board/outlines.js";
import { planHand } from "../../engine/coach/coach.js";
import { create, find } from "../../lib/dom.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { markText, movesText, reasonText } from "../../lib/text/reason-words.js";
import { mountHintWords, POSITION_CHANGES } from "../hint-words.js";

/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../game.js" */

/**
 * @param {Game} game
 * @param {Board} board
 * @returns {(position: Game["position"]) => Promise<void>} Shows a hint for where the player asked; this
 *   module may have had to load since.
 */
export function mountHints(game, board) {
  const stage = /** @type {Element} */ (board.element.parentElement);
  const say = mountHintWords(game, () => drawMark(stage, game.edition, []));
  /** On the Hint button while it has more moves to show. */
  const badge = create("b", "more-moves", gettext("More"), { "aria-hidden": "true" });
  /** @type {Placement[]} What is left of the plan, once it has been asked for. */
  let plan = [];
  let stepsTaken = 0;
  /** Rises with every question and every change of position, so that a late answer is known for one. */
  let asked = 0;

  game.on((event) => {
    if (POSITION_CHANGES.includes(event.type)) {
      asked++;
      const isFollowed = event.type === "placed" && `${event.outcome.placement}` === `${plan[0]}`;
      plan = isFollowed ? plan.slice(1) : [];
      stepsTaken++;
      badge.remove();
    }
    // The preview already marks the first step while it is held there.
    const skip =
      `${[game.selection.held, game.selection.spot?.row, game.selection.spot?.col]}` === `${plan[0]}` ? 1 : 0;
    drawOutlines(stage, game.edition, game.position.hand, plan.slice(skip), stepsTaken + skip + 1);
  });

  return async (position) => {
    const question = ++asked;
    const now = game.position;
    if (now.board !== position.board || `${now.hand}` !== `${position.hand}`) return;
    const { placements, reason } = await planHand(game.replica, position);
    if (question !== asked || game.selection.isDragging || !game.command("hint")) return;
    const [[slot, row, col], ...later] = placements;
    const { edition } = game;
    const showsPlan = badge.isConnected;
    plan = showsPlan ? placements : [];
    stepsTaken = 0;
    badge.remove();
    game.selection.hold(slot, { row, col }, { isHinted: true });
    board.focus();
    if (showsPlan)
      return say(gettext("Then follow the numbers on the board."), movesText(edition, position.hand, later));
    const more = later.length > 0 && gettext("Press Hint again for the moves after this one.");
    say(reasonText(edition, reason, game.run.mode), joinSentences([markText(edition, reason), more]));
    drawMark(stage, edition, reason.marked ?? []);
    if (more) find(".game [data-action=hint]").append(badge);
  };
}
