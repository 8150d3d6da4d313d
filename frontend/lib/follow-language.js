/** @import {SafeStorage} from "../sync/storage.js" */

/**
 * Reloads the page when another tab has chosen a language. A tab that was frozen, or kept for the Back
 * button, hears no storage event, so it also looks when it is shown.
 * @param {SafeStorage} storage
 */
export function followLanguage(storage) {
  let seen = storage.get("language");
  const look = () => {
    const language = storage.get("language");
    if (language && language !== seen && language !== document.documentElement.lang) location.reload();
    seen = language;
  };
  addEventListener("storage", ({ key }) => storage.keyOf(key ?? "") === "language" && look());
  addEventListener("pageshow", look);
  document.addEventListener("visibilitychange", look);
}
