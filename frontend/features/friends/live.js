/** Keeps an open Friends page current, and tells the server which news has been in front of its player. */

import { find } from "../../lib/dom.js";
import { AS_PLAYER } from "../../lib/site.js";
import { followFeed } from "../feeds/index.js";

/** @param {HTMLElement} root */
export async function followFriends(root) {
  const form = /** @type {HTMLFormElement} */ (find("#friends-answer", root));
  let seen = Number(root.dataset.latest);
  let latest = seen;

  const report = async () => {
    if (document.hidden || !root.isConnected || latest <= seen) return;
    const [body, at] = [new FormData(form), latest];
    body.set("at", String(at));
    // If this fails, the next update tries again.
    const answer = await fetch(form.action, { method: "POST", body, headers: AS_PLAYER }).catch(() => null);
    if (!answer?.ok) return;
    seen = at;
    document.dispatchEvent(new Event("blockfit:news-seen"));
  };

  // A closed panel keeps its content. Following stops once this element has left the page.
  const dialog = root.closest("dialog");
  const stop = () => root.remove();
  if (dialog && !dialog.open) return stop();
  dialog?.addEventListener("close", stop);
  document.addEventListener("visibilitychange", report);
  await followFeed(root.dataset.friendsFeed ?? "", root, ({ data }) => {
    latest = data.latest;
    report();
  });
  dialog?.removeEventListener("close", stop);
  document.removeEventListener("visibilitychange", report);
}
