/** Where the game is served, and the storage that belongs to it. */

import { moduleLoader } from "../sync/module-loader.js";
import { SafeStorage } from "../sync/storage.js";
import "./back.js"; // Every page loads this module, so every page has that one.
import { find } from "./dom.js";
import { followErasure } from "./follow-erasure.js";
import { followLanguage } from "./follow-language.js";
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

export const storage = storageOf(PLAYER);
followLanguage(storage);
moduleLoader.load = loadModule;
followErasure(storage, SITE_PATH, AS_PLAYER);

/** @param {string} id The id of a JSON script in the page. */
export const readJson = (id) => JSON.parse(find(`#${id}`).textContent ?? "");
