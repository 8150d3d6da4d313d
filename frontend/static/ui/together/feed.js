/** Follows a live page: htmx swaps in the parts that the server pushes, or that polling finds where it cannot push. */

import { backoff } from "../../sync/backoff.js";
import { findAll } from "../dom.js";
import { loadHtmx } from "../htmx.js";

/** @typedef {{parts: Record<string, string>, data: any, last: boolean, now: number}} Frame */

/** Longer than the server's heartbeat. */
const SILENCE_MS = 12_000;
const LEAST_POLL_MS = 1000;

/**
 * @param {string} address
 * @param {HTMLElement} root Holds the parts. Following stops when it leaves the page.
 * @param {(frame: Frame) => void} onFrame
 */
export async function followFeed(address, root, onFrame = () => {}) {
  const htmx = await loadHtmx();
  /** @type {Record<string, string>} */
  const shown = {};
  let [failures, isOver] = [0, false];

  /** @param {Frame} frame */
  function show(frame) {
    isOver = frame.last || !root.isConnected;
    for (const element of [root, ...findAll("[data-part]", root)]) {
      const name = element.dataset.part ?? "";
      if (name in frame.parts && frame.parts[name] !== shown[name]) {
        htmx.swap(element, frame.parts[name], { swapStyle: "innerHTML", settleDelay: 0 });
      }
    }
    Object.assign(shown, frame.parts);
    if (root.isConnected) onFrame(frame);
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
        const frame = JSON.parse(data);
        if (!frame.parts) return;
        failures = 0;
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, SILENCE_MS);
        show(frame);
        if (isOver) giveUp();
      };
    });

  while (!isOver && root.isConnected) {
    await listen();
    // The more often the socket fails, the longer polling goes on before it is tried again.
    for (let polls = failures++ * 4; polls > 0 && !isOver; polls--) {
      await fetch(address, { signal: AbortSignal.timeout(SILENCE_MS) })
        .then((response) => response.json())
        .then(show, () => {});
      await new Promise((wake) => setTimeout(wake, LEAST_POLL_MS));
    }
    await new Promise((wake) => setTimeout(wake, backoff(0)));
    failures = Math.min(failures, 5);
  }
}
