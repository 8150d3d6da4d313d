/** Ties syncing to the life of the tab: heartbeats, the network, other tabs, installing and leaving. */

import { keepRunForReload, replaceAddress } from "../lib/back.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";
import { markSection } from "../lib/sections.js";
import { SITE_PATH, storage } from "../lib/site.js";

/** @import {Client} from "../sync/client.js" */
/** @import {Transport} from "../sync/transport/transport.js" */
/** @import {Game} from "./game.js" */

const INSTALL_MS = 1500;
const BEAT_MS = 2500;
/** With a socket, pushes bring the news and only every so many beats is sent. */
const BEATS_PER_LIVE_BEAT = 3;

/**
 * @param {Game} game
 * @param {Client} client
 * @param {Transport} transport
 */
export function mountLifecycle(game, client, transport) {
  let beats = 0;
  let savedSeq = client.replica.confirmed.seq;
  setInterval(() => {
    // A tab that was frozen, or kept for the Back button, hears no storage event.
    if (storage.isStale) location.assign(SITE_PATH);
    // A move that has just been saved has told us all that a heartbeat would.
    if (savedSeq !== client.replica.confirmed.seq) beats = 0;
    savedSeq = client.replica.confirmed.seq;
    if (!document.hidden && (++beats % BEATS_PER_LIVE_BEAT === 0 || !transport.isLive)) client.heartbeat();
  }, BEAT_MS);

  addEventListener("online", () => {
    transport.connect();
    client.reopen();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    transport.connect();
    game.followClock();
    client.heartbeat();
  });
  // An import or a device link may have brought a longer run, a higher best and more stars.
  document.addEventListener("blockfit:data-changed", () => client.reopen());
  addEventListener("storage", ({ key, newValue }) => {
    const name = storage.keyOf(key ?? "");
    if (storage.isStale) return;
    if (newValue && name.startsWith(`move:${client.replica.id}`)) client.followOtherTabs();
    else if (name.endsWith(`:${client.replica.id}`)) game.followClock();
    else if (name.startsWith("record:")) game.refresh();
  });

  // Late, so that fetching the offline copy never competes with the first moves. A crowd would
  // fetch it at one moment, and hold up its own game.
  if (!game.extras?.live?.isCrowded) setTimeout(keepOfflineCopy, INSTALL_MS);

  // Only this tab has the moves, so the browser asks before closing it.
  addEventListener("beforeunload", (event) => client.saveState === "unavailable" && event.preventDefault());

  // Asks the browser not to erase its storage, once that holds moves which the server lacks.
  // Firefox would put the question to the player. The others decide by themselves.
  let mayAsk = !navigator.userAgent.includes("Firefox/");
  game.on(() => {
    if (!mayAsk || game.saveState !== "local") return;
    mayAsk = false;
    navigator.storage?.persist().catch(() => {});
  });

  let wasWaiting = false;
  game.on(({ type }) => {
    if (type !== "status" && type !== "replaced") return;
    const { saveState } = client;
    if (wasWaiting && saveState === "saved") document.dispatchEvent(new Event("blockfit:moves-saved"));
    wasWaiting = saveState !== "saved";
  });

  const firstRun = client.replica.id;
  game.on(({ type }) => {
    if (type !== "opened" || game.kind.hasOwnAddress) return;
    keepRunForReload(client.replica.id);
    // An address that names a seed or a run would bring the old run back on a reload.
    if (client.replica.id !== firstRun && location.pathname !== SITE_PATH) {
      replaceAddress(`${SITE_PATH}play/${client.replica.summary.edition}/`);
      markSection(":first-child");
    }
  });
}
