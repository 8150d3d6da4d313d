/** Follows a live page: htmx swaps in the parts that the server pushes, or that polling finds where it cannot push. */

import { create, findAll, setText } from "../../lib/dom.js";
import { loadHtmx } from "../../lib/htmx.js";
import { gettext } from "../../lib/text/gettext.js";
import { backoff } from "../../sync/backoff.js";
import { timeoutSignal } from "../../sync/timeout.js";

/** @typedef {{parts: Record<string, string>, data: any, last: boolean, now: number}} Update */

/** Longer than the server's heartbeat. */
const SILENCE_MS = 12_000;
const LEAST_POLL_MS = 1000;

// A form's own answer brings the new page, and a reload would cut it off.
let isSubmitting = false;
addEventListener("submit", () => {
  isSubmitting = true;
});

/**
 * @param {HTMLElement} element
 * @param {string} html
 */
const holds = (element, html) => element.isEqualNode(Object.assign(element.cloneNode(), { innerHTML: html }));

export const noLongerLive = () =>
  gettext("This is no longer live. It was removed, or the site has switched off playing together.");

/**
 * Rejects if the site is out of reach.
 * @param {string} address
 * @returns {Promise<Update | null>} Null if the site has no such feed.
 */
export async function pollOnce(address) {
  const response = await fetch(address, { signal: timeoutSignal(SILENCE_MS) });
  if (response.status !== 404) return response.json();
  // Some proxies answer 404 while the site is down, but not with one of its pages.
  if ((await response.text()).includes("data-site=")) return null;
  throw new TypeError("the site did not answer");
}

/**
 * @param {string} address
 * @param {HTMLElement} root Holds the parts. Following stops when it leaves the page.
 * @param {(update: Update) => void} onUpdate
 * @param {string} outOfTouch What the page says while it cannot know; nothing, for a part of little weight.
 * @returns {Promise<boolean>} When following has stopped: whether that is because the feed is gone.
 */
export async function followFeed(
  address,
  root,
  onUpdate = () => {},
  outOfTouch = gettext("No connection, so this may be out of date."),
) {
  const warning = create("p", "card problem", outOfTouch, { role: "alert", "data-out-of-touch": true });
  const warn = () => {
    if (isOver || warning.isConnected) return;
    for (const claim of findAll("[data-only-if-current]", root)) claim.hidden = true;
    if (outOfTouch) root.prepend(warning);
  };
  let [failures, isOver, isGone, pollMs] = [0, false, false, LEAST_POLL_MS];
  addEventListener("offline", warn);
  const htmx = await loadHtmx();
  /** @type {Record<string, string>} */
  const shown = {};

  function sayGone() {
    setText(warning, noLongerLive());
    warn();
    isOver = isGone = true;
  }

  /** @param {Update | null} update */
  function show(update) {
    if (!update || (update.last && Object.keys({ ...update.parts, ...update.data }).length === 0))
      return sayGone();
    isOver = update.last || !root.isConnected;
    // Uneven, so that a room whose phones all asked at the start drifts apart again.
    pollMs = Math.max(LEAST_POLL_MS, (update.data.pollAfter ?? 0) * (0.8 + 0.4 * Math.random()));
    if (update.data.until > update.now) pollMs = Math.min(pollMs, update.data.until - update.now);
    // The page around the parts was drawn for facts that have changed.
    if (root.dataset.page && update.data.page && root.dataset.page !== update.data.page) {
      isOver = true;
      if (!isSubmitting) location.replace(location.pathname + location.search);
    }
    warning.remove();
    for (const claim of findAll("[data-only-if-current]", root)) claim.hidden = false;
    for (const element of [root, ...findAll("[data-part]", root)]) {
      const name = element.dataset.part ?? "";
      if (!(name in update.parts)) continue;
      const html = update.parts[name];
      // A swap loses a press that is under way, so what the page came with also stays if it is still right.
      const isCurrent = name in shown ? html === shown[name] : holds(element, html);
      if (!isCurrent) htmx.swap(element, html, { swapStyle: "innerHTML" });
    }
    Object.assign(shown, update.parts);
    if (root.isConnected) onUpdate(update);
  }

  /** Resolves when the socket has closed or gone quiet. */
  const listen = () =>
    new Promise((resolve) => {
      const socket = new WebSocket(
        location.origin.replace("http", "ws") + address.replace(/\/feed(\/[^/]+\/[^/]+\/)$/, "/ws$&"),
      );
      const giveUp = () => {
        clearTimeout(watchdog);
        Object.assign(socket, { onmessage: null, onclose: null }).close();
        resolve(undefined);
      };
      let watchdog = setTimeout(giveUp, SILENCE_MS / 4);
      socket.onclose = giveUp;
      socket.onmessage = ({ data }) => {
        const update = JSON.parse(data);
        if (!update.parts) return;
        failures = 0;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => {
          warn();
          giveUp();
        }, SILENCE_MS);
        show(update);
        if (isOver) giveUp();
      };
    });

  while (!isOver && root.isConnected) {
    await listen();
    // The more often the socket fails, the longer polling goes on before it is tried again.
    for (let polls = failures++ * 4; polls > 0 && !isOver; polls--) {
      await pollOnce(address).then(show, warn);
      if (!isOver) await new Promise((wake) => setTimeout(wake, pollMs));
    }
    if (!isOver) await new Promise((wake) => setTimeout(wake, backoff(0)));
    failures = Math.min(failures, 5);
  }
  removeEventListener("offline", warn);
  return isGone;
}
