/** Fetches what a page needs only later, and keeps trying until it arrives. */

import { backoff } from "../sync/backoff.js";

/** One lost request is made up for before anyone is told. */
const QUIET_FAILURES = 2;
/** After this many failures the tries are further apart. */
const EAGER_FAILURES = 20;

/**
 * @typedef {object} Loading
 * @property {Promise<any>} arrival
 * @property {(() => void)[]} troubled Those to tell at the next failure.
 * @property {() => void} wake Cuts short the wait for the next try.
 */

/** @type {Map<unknown, Loading>} */
const loadings = new Map();
addEventListener("online", () => {
  for (const { wake } of loadings.values()) wake();
});

/**
 * @template T
 * @param {unknown} key
 * @param {(failures: number) => Promise<T>} attempt Rejects with a TypeError, as `fetch` does, to be tried again.
 * @param {() => void} [onTrouble]
 * @returns {Promise<T>}
 */
function keepTrying(key, attempt, onTrouble) {
  /** @type {Loading} */
  const loading = loadings.get(key) ?? { arrival: tryFrom(0), troubled: [], wake() {} };
  loadings.set(key, loading);
  if (onTrouble) loading.troubled.push(onTrouble);
  loading.wake();
  return loading.arrival;

  /** @type {(failures: number) => Promise<T>} */
  function tryFrom(failures) {
    const waiting = failures && loading.troubled.length;
    return attempt(failures).catch(async (error) => {
      if (!(error instanceof TypeError)) throw error;
      if (failures + 1 >= QUIET_FAILURES) {
        for (const tell of loading.troubled.splice(0, waiting)) tell();
        // Whoever asked during this try gets one of their own, as the network may have come back since it began.
        if (loading.troubled.length) return tryFrom(failures + 1);
      }
      await new Promise((resolve) => {
        loading.wake = () => resolve(undefined);
        setTimeout(resolve, backoff(failures) * (failures < EAGER_FAILURES ? 1 : 8));
      });
      return tryFrom(failures + 1);
    });
  }
}

/** @param {string} name A file's name in the static folder. */
const addressOf = (name) => new URL(`../${name}`, import.meta.url).href;

/** @param {string} name */
async function fetchWhole(name) {
  const response = await fetch(addressOf(name));
  if (!response.ok) throw new TypeError(`${name} was not served`);
  await response.blob();
}

/**
 * A browser remembers a module that failed, and never asks for that address again. So each try has an address of
 * its own, and the shared files, whose addresses are fixed, are imported only once the browser's cache has them.
 * @param {string[]} names A lazy bundle, and the shared files that it imports.
 * @param {number} failures
 */
async function importBundle([name, ...shared], failures) {
  // A module may translate as it loads. If its messages will not come, it speaks English.
  const messages = Reflect.get(globalThis, "blockfitMessagesFor")?.(name.replace(/\.js$/, ""));
  const wanted = messages?.catch(() => {
    if (failures < QUIET_FAILURES) throw new TypeError(`${name} has no messages yet`);
  });
  await Promise.all([wanted, ...shared.map((each) => fetchWhole(`entries/${each}`))]);
  return import(addressOf(`entries/${name}`) + (failures ? `?try=${failures}` : ""));
}

/**
 * Write `loadModule(() => import("./x.js"))`. scripts/bundle.js puts the names of the files in place of that function.
 * @template T
 * @param {() => Promise<T>} source
 * @param {() => void} [onTrouble] Called once if it keeps failing. The tries go on.
 * @returns {Promise<T>}
 */
export const loadModule = (source, onTrouble) =>
  Array.isArray(source)
    ? keepTrying(source[0], (failures) => importBundle(source, failures), onTrouble)
    : keepTrying(source, source, onTrouble);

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
