/** Sends the outbox from a page that shows no run, and then tells the page. */

import "../engine/rules/things.js"; // Any held run may be a stage.
import { Client } from "../sync/client.js";
import { RunStore } from "../sync/run-store.js";
import { HttpQueue } from "../sync/transport/http-queue.js";
import { PLAYER, SITE } from "./site.js";

/** @import {SafeStorage} from "../sync/storage.js" */

/**
 * Opening any one run also hands over the held runs that the server lacks, as after a cleared cookie.
 * @param {string} player
 * @param {SafeStorage} storage Theirs.
 */
export async function sendOutbox(player, storage) {
  const store = new RunStore(storage);
  const played = store.all().flatMap(({ summary, confirmed }) => (confirmed.run.started ? summary.run : []));
  const [replica] = [...store.outbox.runs(), ...played.slice(0, 1)].flatMap((id) => store.load(id) ?? []);
  if (!replica) return;
  const http = new HttpQueue(`${SITE}api/play/`, player, () => {});
  const transport = {
    request: (/** @type {object} */ message) => http.request(message),
    fetchCookie: async () => void (await fetch(SITE, { method: "HEAD" })),
    isLive: false,
    onReady() {},
    onPush() {},
  };
  const client = new Client(storage, transport, replica, { isWatching: true });
  client.onNotice = (notice) => {
    // The game page has a place to say these. It will meet any refusal again itself.
    if (notice.kind === "forked" || notice.kind === "lost") storage.set("notice", notice);
  };
  const reopen = () => client.reopen();
  addEventListener("online", reopen);
  await new Promise((done) => {
    client.onChange = () => client.isIdle && done(null);
    reopen();
  });
  removeEventListener("online", reopen);
  client.stop();
  if (player !== PLAYER) return;
  document.dispatchEvent(new Event("blockfit:moves-saved"));
  // With the outbox empty, the reloaded page cannot come here again.
  if (document.querySelector("[data-shows-moves]") && store.outbox.runs().size === 0) location.reload();
}
