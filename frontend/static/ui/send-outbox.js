/** Sends the outbox from a page that shows no run, and then tells the page. */

import { Client } from "../sync/client.js";
import { HttpQueue } from "../sync/http-queue.js";
import { RunStore } from "../sync/run-store.js";
import { SITE, SITE_PATH, storage } from "./site.js";

export async function sendOutbox() {
  const store = new RunStore(storage);
  const [replica] = [...store.outbox.runs()].flatMap((id) => store.load(id) ?? []);
  if (!replica) return;
  const http = new HttpQueue(`${SITE}api/play/`, () => {});
  const transport = {
    request: (/** @type {object} */ message) => http.request(message),
    fetchCookie: async () => void (await fetch(SITE, { method: "HEAD" })),
    isLive: false,
    onReady() {},
    onPush() {},
  };
  const client = new Client(storage, transport, replica, { isWatching: true });
  client.onNotice = (notice) => {
    if (notice.kind === "revoked") location.assign(`${SITE_PATH}data/afresh/`);
    // The game page has a place to say these. It will meet any refusal again itself.
    else if (notice.kind === "forked" || notice.kind === "lost") storage.set("notice", notice);
  };
  const reopen = () => client.reopen();
  addEventListener("online", reopen);
  await new Promise((done) => {
    client.onChange = () => client.isIdle && done(null);
    reopen();
  });
  removeEventListener("online", reopen);
  client.stop();
  document.dispatchEvent(new Event("blockfit:moves-saved"));
  // With the outbox empty, the reloaded page cannot come here again.
  if (document.querySelector("[data-shows-moves]") && store.outbox.runs().size === 0) location.reload();
}
