/** What a daily game's result does, on its own page and at the ending alike. */

import { copyText } from "../../lib/clipboard.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

const CONFIRMATION_MS = 2000;

/**
 * Opens the system's share sheet, or else copies the text and says so on the button.
 * @param {string} text
 * @param {HTMLElement} button
 */
export async function shareResult(text, button) {
  try {
    const sharing = navigator.share?.({ text });
    if (sharing) return await sharing;
  } catch (error) {
    // The player closed the sheet, or it is open already.
    if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
  }
  const label = find("span", button);
  setText(label, (await copyText(text, button)) ? gettext("Copied") : gettext("Could not copy"));
  setTimeout(() => setText(label, gettext("Share")), CONFIRMATION_MS);
}

/**
 * Shows the time to the next daily game, and then the link to it.
 * @param {HTMLElement} root
 * @param {number} askedAt When the server was asked. A sleeping phone stops timers, but not its date.
 */
export function countDownToNext(root, askedAt) {
  for (const line of findAll("[data-next-daily]", root)) {
    const due = askedAt + Number(line.dataset.nextDaily);
    const [clock, link] = [find("span", line), find("a", line)];
    const draw = () => {
      const left = Math.max(0, due - Date.now());
      const minutes = Math.ceil(left / 60_000);
      const words =
        minutes < 60
          ? gettext("Next game in %(minutes)s min", { minutes })
          : gettext("Next game in %(hours)s h %(minutes)s min", {
              hours: Math.floor(minutes / 60),
              minutes: minutes % 60,
            });
      setText(clock, words);
      [clock.hidden, link.hidden] = [left === 0, left > 0];
      if (left > 0 && root.contains(line)) setTimeout(draw, 1000);
    };
    draw();
  }
}
