/** This browser's settings. They apply at once, in every tab. */

import { storage } from "./site.js";

/** @typedef {{sound: boolean, vibration: boolean, shortcuts: boolean, theme: string}} Settings */

/** @type {Settings} */
const DEFAULTS = { sound: false, vibration: true, shortcuts: true, theme: "system" };
/** @type {(() => void)[]} */
const listeners = [];

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...storage.get("settings") };

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  storage.set("settings", { ...settings, ...changes });
  reload();
}

/** @param {() => void} listener */
export const onSettingsChange = (listener) => listeners.push(listener);

function reload() {
  Object.assign(settings, DEFAULTS, storage.get("settings"));
  document.documentElement.dataset.theme = settings.theme;
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => storage.keyOf(key ?? "") === "settings" && reload());
// A tab that was frozen, or kept for the Back button, hears no storage event.
addEventListener("pageshow", ({ persisted }) => persisted && reload());
document.addEventListener("visibilitychange", () => document.hidden || reload());
