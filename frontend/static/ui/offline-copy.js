import { SITE_PATH } from "./site.js";

/** Has the service worker fetch all that is needed to play with no network. */
export function keepOfflineCopy() {
  navigator.serviceWorker?.register(`${SITE_PATH}service-worker.js`).catch(() => {});
}
