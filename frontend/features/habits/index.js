/** Accuracy and the costliest habit, on You. */

import { findAll } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";
import { AS_PLAYER } from "../../lib/player.js";

/** @param {ParentNode} root */
export function enableHabits(root) {
  for (const cards of findAll(".habit-cards[data-refresh]", root))
    loadModule(() => import("../../lib/judge-games.js")).then(({ judgeGames }) => catchUp(cards, judgeGames));
}

/**
 * The cards are drawn again once, when all is judged, so that nothing keeps moving under the reader.
 * @param {HTMLElement} cards
 * @param {() => Promise<void>} judgeGames
 */
async function catchUp(cards, judgeGames) {
  await judgeGames();
  if (!cards.isConnected) return;
  const response = await fetch(cards.dataset.refresh ?? "", { headers: AS_PLAYER }).catch(() => null);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  const fresh = page.querySelector(".habit-cards");
  if (!fresh) return;
  fresh.querySelector("details")?.toggleAttribute("open", cards.querySelector("[open]") !== null);
  cards.replaceWith(fresh);
}
