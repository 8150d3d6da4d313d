/** Where the game is served, and the storage that belongs to it. */

import { moduleLoader } from "../sync/module-loader.js";
import { SafeStorage } from "../sync/storage.js";
import "./back.js"; // Every page loads this module, so every page has that one.
import { find } from "./dom.js";
import { followErasure } from "./follow-erasure.js";
import { loadModule } from "./load.js";
import { AS_PLAYER, PLAYER } from "./player.js";

export { AS_PLAYER, PLAYER };

export const SITE_PATH = document.documentElement.dataset.site ?? "/";
export const SITE = location.origin + SITE_PATH;

function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null; // Merely naming it throws where it is blocked.
  }
}

/** @param {string} player A handle, or "" for what the browser's players share. */
export const storageOf = (player) =>
  new SafeStorage(browserStorage(), player === "first" ? SITE_PATH : `${SITE_PATH}@${player}/`);

/**
 * Reloads the page when another tab has chosen a language. A tab that was frozen, or kept for the Back
 * button, hears no storage event, so it also looks when it is shown.
 */
function followLanguage() {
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

export const storage = storageOf(PLAYER);
followLanguage();
moduleLoader.load = loadModule;
followErasure(storage, SITE_PATH, AS_PLAYER);

/** @param {string} id The id of a JSON script in the page. */
export const readJson = (id) => JSON.parse(find(`#${id}`).textContent ?? "");
