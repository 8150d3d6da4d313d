/** Fetches what a page needs only later, and keeps trying until it arrives. */

import { addressOf, keepTrying } from "../sync/load-module.js";

export { loadModule } from "../sync/load-module.js";

/**
 * Adds a stylesheet or a classic script to the page, once however often it is asked for.
 * @param {string} name Its name in the static folder, such as "features/race/game-page.css".
 * @param {() => void} [onTrouble] Called once if it keeps failing. The tries go on.
 * @returns {Promise<unknown>}
 */
export function loadFile(name, onTrouble) {
  const attempt = () =>
    new Promise((resolve, reject) => {
      const element = name.endsWith(".css")
        ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: addressOf(name) })
        : Object.assign(document.createElement("script"), { src: addressOf(name) });
      element.dataset.late = "";
      element.onload = resolve;
      element.onerror = () => {
        element.remove();
        reject(new TypeError(`${name} did not arrive`));
      };
      document.head.append(element);
    });
  return keepTrying(name, attempt, onTrouble);
}
