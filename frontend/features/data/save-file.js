/** Hands a file to the player. */

import { create } from "../../lib/dom.js";

const DOWNLOAD_MS = 60_000;

/**
 * In an iPhone's home-screen app a download opens a preview with no way back, so there it is shared.
 * @param {File} file
 * @returns {Promise<"downloaded" | "shared" | "waiting">} A share that was cancelled, or that came too
 *   long after the press, waits for another press.
 */
export async function saveFile(file) {
  const files = [file];
  if (Reflect.get(navigator, "standalone") && navigator.canShare?.({ files })) {
    return navigator.share({ files }).then(
      () => "shared",
      () => "waiting",
    );
  }
  const href = URL.createObjectURL(file);
  Object.assign(create("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return "downloaded";
}
