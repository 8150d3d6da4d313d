/** A dot on Friends, and on the game view's way back to the links, while there is news. */

import { create, find, findAll } from "../../lib/dom.js";
import { loadFile } from "../../lib/load.js";

const ASK_EVERY_MS = 30_000;

export function showNewsBadge() {
  const address = find('script[src$="/news.js"]').dataset.fetches ?? "";
  const section = new URL("..", new URL(address, location.href)).pathname;
  const link = /** @type {HTMLAnchorElement[]} */ (findAll(".sections a")).find(
    ({ pathname }) => pathname === section,
  );
  if (!link) return;
  const words = create("span", "unseen", "", { id: "news-words" });
  const waysBack = findAll("[data-action=back]");
  let asked = 0;

  /** @param {string} text Empty if there is no news. */
  const show = (text) => {
    if (text) loadFile("features/friends/badge.css");
    for (const each of [link, ...waysBack]) each.toggleAttribute("data-has-news", Boolean(text));
    words.textContent = text;
    link.title = text;
  };

  const ask = async () => {
    if (document.hidden || !navigator.onLine) return;
    const turn = ++asked;
    // With no answer, the last one stands.
    const status = await fetch(address)
      .then((response) => response.json())
      .catch(() => null);
    if (status && turn === asked) show(status.words);
  };

  link.append(words);
  for (const back of waysBack) back.setAttribute("aria-describedby", words.id);
  document.addEventListener("blockfit:news-seen", () => {
    asked++;
    show("");
  });
  for (const event of ["online", "visibilitychange", "blockfit:data-changed"])
    addEventListener(event, ask, { capture: true });
  addEventListener("pageshow", ({ persisted }) => persisted && ask());
  // Friends shows its own news, and a race has a whole room on the server already.
  const isBusy = () =>
    document.querySelector("[data-friends-feed]") || /\/race\/[^/]+\//.test(location.pathname);
  setInterval(() => isBusy() || ask(), ASK_EVERY_MS);
  if (location.pathname !== section) ask();
}
