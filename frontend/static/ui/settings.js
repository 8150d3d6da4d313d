/** This browser's settings. They apply at once, in every tab. */

import { find } from "./dom.js";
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
  tintBrowser();
  for (const listener of listeners) listener();
}

/** The browser's own bars follow a chosen theme as they follow the system's. */
function tintBrowser() {
  const whenLight = { system: "(prefers-color-scheme: light)", light: "all" }[settings.theme];
  find("meta[name=theme-color]").setAttribute("media", whenLight ?? "not all");
}

tintBrowser();

addEventListener("storage", ({ key }) => storage.keyOf(key ?? "") === "settings" && reload());
