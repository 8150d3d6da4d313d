/** On the navigation's Daily: whether today's game is open, and the days in a row. In doubt it shows nothing. */

import { create, setAttributes } from "../../lib/dom.js";
import { storage } from "../../lib/site.js";

/** @import {Game} from "../../play/game.js" */

const CHECK_MS = 2000;

/** @param {Game} game */
export function mountToday(game) {
  const link = /** @type {HTMLElement | null} */ (document.querySelector(".sections [data-status]"));
  if (!link) return;
  const badge = create("span", "today", "", { "aria-hidden": "true" });
  let [dayEnds, stage, isWanted, asked] = [Infinity, "", true, 0];

  const ask = async () => {
    const [askedAt, turn] = [Date.now(), ++asked];
    const { day, isOpen, daysInARow, words, endsIn } = await (await fetch(link.dataset.status ?? "")).json();
    if (turn !== asked) return;
    dayEnds = askedAt + endsIn;
    setAttributes(badge, { "data-open": isOpen });
    badge.textContent = daysInARow || "";
    link.title = words;
    link.append(badge);
    // Once a day, a regular gets the badge in words.
    const isFree = !game.extras && !game.kind.guidance && !game.run.over;
    if (isOpen && daysInARow && isFree && storage.get("reminded") !== day) {
      storage.set("reminded", day);
      game.say(words);
    }
  };

  const check = () => {
    const { run } = game;
    const now = game.replica.summary.kind === "daily" ? `${run.started} ${run.over}` : "";
    if (now !== stage || Date.now() >= dayEnds) {
      [dayEnds, stage, isWanted] = [Infinity, now, true];
      asked++;
      badge.remove();
      link.title = "";
    }
    // The server's answer is true only once it has every move.
    if (!isWanted || document.hidden || game.saveState !== "saved") return;
    isWanted = false;
    ask().catch(() => {});
  };

  const askAgain = () => {
    isWanted = true;
    check();
  };

  game.on(({ type }) => type === "status" && check());
  // A sleeping phone stops timers, so one long timer would miss midnight.
  setInterval(check, CHECK_MS);
  for (const event of ["online", "visibilitychange", "blockfit:data-changed"])
    addEventListener(event, askAgain, { capture: true });
}
