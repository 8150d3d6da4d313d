/** Where the game is served, and the storage that belongs to it. */

import { moduleLoader } from "../sync/module-loader.js";
import { SafeStorage } from "../sync/storage.js";
import "./back.js"; // Every page loads this module, so every page has that one.
import { find } from "./dom.js";
import { followErasure } from "./follow-erasure.js";
import { followLanguage } from "./follow-language.js";
import { loadModule } from "./load.js";

export const SITE_PATH = document.documentElement.dataset.site ?? "/";
export const SITE = location.origin + SITE_PATH;

function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null; // Merely naming it throws where it is blocked.
  }
}

export const storage = new SafeStorage(browserStorage(), SITE_PATH);
followLanguage(storage);
followErasure(storage, SITE_PATH);
moduleLoader.load = loadModule;

/** @param {string} id The id of a JSON script in the page. */
export const readJson = (id) => JSON.parse(find(`#${id}`).textContent ?? "");
