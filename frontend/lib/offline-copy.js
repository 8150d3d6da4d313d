/** Has the service worker fetch all that is needed to play with no network. */

import { SITE_PATH } from "./site.js";

const FIRST_RETRY_MS = 2000;
/** A proxy may refuse the copy for good, and each try is many requests. */
const MOST_RETRIES = 4;

/** Resolves once the copy is whole and current, and rejects if it could not be fetched. */
async function install() {
  const registration = await navigator.serviceWorker.register(`${SITE_PATH}service-worker.js`);
  // Registering again looks for nothing new, and the language may have changed since the copy was begun.
  if (!registration.installing) await registration.update();
  const worker = registration.installing;
  if (!worker) return;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  if (worker.state === "redundant") throw new Error("the offline copy is not whole");
}

export function keepOfflineCopy(failures = 0) {
  if (!navigator.serviceWorker) return;
  install().catch(() => {
    if (!navigator.onLine) addEventListener("online", () => keepOfflineCopy(), { once: true });
    else if (failures < MOST_RETRIES)
      setTimeout(keepOfflineCopy, FIRST_RETRY_MS * 2 ** failures, failures + 1);
  });
}
