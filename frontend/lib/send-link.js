/** Sends one of the site's addresses by the system's share sheet, or else puts it on the clipboard. */

import { copyText } from "./clipboard.js";

/**
 * @param {string} path
 * @param {string} text Goes with it on the share sheet.
 * @param {HTMLElement} button The one that was pressed.
 * @returns {Promise<{outcome: "shared" | "copied" | "failed", url: string}>} A sheet that was closed counts as shared.
 */
export async function sendLink(path, text, button) {
  const url = (document.documentElement.dataset.originForOthers || location.origin) + path;
  try {
    if ("share" in navigator) {
      await navigator.share?.({ text, url });
      return { outcome: "shared", url };
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return { outcome: "shared", url };
  }
  return { outcome: (await copyText(url, button)) ? "copied" : "failed", url };
}
