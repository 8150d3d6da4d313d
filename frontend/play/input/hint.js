/** Hints: the first piece of the coach's plan is held over its spot, and the rest are outlined. */

import { drawOutlines, drawPointers } from "../../board/outlines.js";
import { planHand } from "../../engine/coach/coach.js";
import { mountHintWords, POSITION_CHANGES } from "../hint-words.js";
import { crossedSquares, pointerText, reasonText } from "./hint-reasons.js";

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
  const say = mountHintWords(game, () => drawPointers(stage, game.edition, [], []));
  /** @type {Placement[]} What is left of the plan on show. */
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
    const advice = await planHand(game.replica, position);
    if (question !== asked || game.selection.isDragging || !game.command("hint")) return;
    if (`${advice.placements}` !== `${plan}`) stepsTaken = 0;
    plan = advice.placements;
    const [slot, row, col] = plan[0];
    game.selection.hold(slot, { row, col }, { isHinted: true });
    board.focus();
    const [{ edition }, { reason }] = [game, advice];
    say(reasonText(edition, reason, game.run.mode), pointerText(edition, position.hand, reason));
    drawPointers(stage, edition, reason.marked ?? [], crossedSquares(edition, position.hand, reason));
  };
}
