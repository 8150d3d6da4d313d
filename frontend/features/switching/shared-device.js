/** On a device that several share: shows who is playing, lets another take over, and sends everyone's moves. */

import { closest, find, findAll } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { PLAYER, storageOf } from "../../lib/site.js";
import { Outbox } from "../../sync/outbox.js";
import { notePlaying, switchTo } from "./playing.js";
import { keptRows, refreshRoster } from "./roster.js";

/** @type {Set<string>} */
const beingSent = new Set();

/** Fills the places that templates mark with `data-own-face` and `data-faces`. */
function showFaces() {
  const rows = keptRows();
  const own = rows.find((row) => row.dataset.handle === PLAYER);
  const isShared = rows.filter((row) => !row.hidden).length > 1;
  for (const row of rows) find("button", row).setAttribute("aria-current", `${row === own}`);
  for (const place of findAll("[data-own-face]")) {
    place.querySelector(".face")?.remove();
    if (own && isShared) place.prepend(find(".face", own).cloneNode(true));
  }
  for (const place of findAll("[data-faces]")) {
    place.hidden = !isShared;
    place.replaceChildren(...rows.map((row) => row.cloneNode(true)));
  }
}

function sendOthersMoves() {
  for (const player of keptRows().map((row) => row.dataset.handle ?? "")) {
    const storage = storageOf(player);
    if (player === PLAYER || beingSent.has(player) || new Outbox(storage).runs().size === 0) continue;
    beingSent.add(player);
    loadModule(() => import("../../lib/send-outbox.js"))
      .then(({ sendOutbox }) => sendOutbox(player, storage))
      .finally(() => beingSent.delete(player));
  }
}

async function refresh() {
  const before = keptRows().map((row) => row.outerHTML);
  await refreshRoster().catch(() => {}); // What is kept stands until the server is back.
  if (keptRows().some((row, index) => row.outerHTML !== before[index]) || keptRows().length < before.length)
    showFaces();
  sendOthersMoves();
}

notePlaying();
addEventListener("click", (event) => {
  const player = closest(event, ".faces button")?.getAttribute("value");
  if (!player) return;
  event.preventDefault();
  switchTo(player);
});
addEventListener("online", refresh);
loadFile("features/switching/faces.css").then(() => {
  showFaces();
  addEventListener("htmx:afterSwap", showFaces);
  refresh();
});
