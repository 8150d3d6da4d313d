/** A room's screen, for a projector. It never loads a page, since that would end full screen. */

import { enableQuestions } from "../features/panels/questions.js";
import { replaceAddress } from "../lib/back.js";
import { closest, find } from "../lib/dom.js";
import { loadHtmx } from "../lib/htmx.js";
import { backoff } from "../sync/backoff.js";
import "../lib/requests.js";
import { followFeed } from "../features/feeds/index.js";
import { keepAwake } from "../features/race/keep-awake.js";
import { enableInPlaceForms } from "../features/race/room/in-place-forms.js";
import { nameRounds, roomClock, showSections } from "../features/race/room/page.js";
import { rowMover } from "../features/race/screen/row-moves.js";

const clock = find(".race-clock");
const showTime = roomClock(clock);

/** @param {HTMLElement} root */
function follow(root) {
  const moveRows = rowMover(find("[data-part=players]", root));
  // A screen that is opened on an old result stays there.
  let hasRematch = Boolean(find("[data-rematch]", root));
  enableQuestions(root);
  showFullScreenButton();
  followFeed(root.dataset.raceFeed ?? "", root, ({ parts, data, now }) => {
    if (data.phase !== root.dataset.phase) find(".refusal", root).replaceChildren();
    showSections(root, parts.sections);
    showTime(root, data, now);
    nameRounds(root, data);
    if ("players" in parts) moveRows();
    const rematch = root.querySelector("a[data-rematch]")?.getAttribute("href");
    if (rematch && !hasRematch) moveOn(root, rematch);
    hasRematch = Boolean(rematch);
  }).then((isGone) => root.toggleAttribute("data-gone", isGone));
}

/**
 * @param {HTMLElement} root
 * @param {string} address Of another room's screen.
 */
async function moveOn(root, address, attempt = 0) {
  const html = await fetch(address)
    .then((response) => response.text())
    .catch(() => "");
  if (root.hasAttribute("data-gone")) return;
  const next = find(".screen", new DOMParser().parseFromString(html, "text/html"));
  if (!next) return void setTimeout(() => moveOn(root, address, attempt + 1), backoff(attempt));
  find(".race-clock", next).replaceWith(clock);
  root.replaceWith(next);
  replaceAddress(address);
  follow(next);
  (await loadHtmx()).process(next);
}

function showFullScreenButton() {
  if ("fullscreenEnabled" in document && "fullscreenElement" in document)
    find("[data-full-screen]").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
}

addEventListener("click", (event) => {
  if (closest(event, "[data-full-screen]")) document.documentElement.requestFullscreen?.().catch(() => {});
});
document.addEventListener("fullscreenchange", showFullScreenButton);
keepAwake(true);
enableInPlaceForms();
follow(find(".screen"));
