/** Asks before an action that costs something, and names the cost. */

import { loadModule } from "../../lib/load.js";

/** @import {Game} from "../game.js" */
/** @import {Costly} from "../types.js" */

/** @param {() => void} [onTrouble] */
export const loadQuestion = (onTrouble) => loadModule(() => import("./question.js"), onTrouble);

/**
 * @param {Game} game
 * @param {Costly} action
 * @param {() => unknown} proceed
 */
export async function confirmFirst(game, action, proceed, isByKey = false) {
  const question = game.kind.question(game, action, isByKey);
  if (!question) return proceed();
  // Otherwise the piece would land behind the question.
  if (game.selection.isDragging) game.selection.release();
  /** @type {Awaited<ReturnType<typeof loadQuestion>> | void} */
  const dialog = await new Promise((settle) => loadQuestion(settle).then(settle));
  if (dialog) return dialog.ask(question, proceed);
  // With no network, the browser's own box asks.
  return confirm(`${question[0]} ${question[1]}`) && proceed();
}
