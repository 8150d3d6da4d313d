/** The choice of language in Settings. It is a cookie, as the server words the pages. */

import { find, findAll } from "../../lib/dom.js";
import { keepOfflineCopy } from "../../lib/offline-copy.js";
import { SITE_PATH, storage } from "../../lib/site.js";

const COOKIE = "blockfit_language";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;
const RETRY_MS = 3000;
let retry = 0;

/** Empty for automatic. The panel may be the offline copy's, which cannot know. */
const chosen = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";

/** @param {HTMLElement} root */
export function enableLanguageChoice(root) {
  for (const select of /** @type {HTMLSelectElement[]} */ (findAll("[data-language]", root))) {
    const show = () => {
      select.value = chosen();
      if (select.selectedIndex < 0) select.value = "";
    };
    show();
    select.onchange = () => {
      chooseLanguage(select.value, find("[data-language-waits]", root));
      show();
    };
  }
}

/**
 * @param {string} code Empty for automatic.
 * @param {HTMLElement} waitingNote Shown while the server cannot be reached.
 */
export function chooseLanguage(code, waitingNote = document.createElement("p")) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15.4 has no Cookie Store API.
  document.cookie = `${COOKIE}=${code}; path=${SITE_PATH}; max-age=${code ? COOKIE_SECONDS : 0}; samesite=lax`;
  applyChoice(waitingNote);
}

/**
 * Only the server knows what automatic comes to, and only it has the words.
 * @param {HTMLElement} waitingNote
 */
async function applyChoice(waitingNote) {
  clearTimeout(retry);
  const asked = chosen();
  const manifest = await fetch(find("link[rel=manifest]").getAttribute("href") ?? "", { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => null);
  if (asked !== chosen()) return;
  waitingNote.hidden = Boolean(manifest?.lang);
  if (!manifest?.lang) {
    retry = window.setTimeout(applyChoice, RETRY_MS, waitingNote);
    return;
  }
  storage.set("language", manifest.lang);
  if (manifest.lang === document.documentElement.lang) return;
  await renewOfflineCopy();
  location.reload();
}

/** Has the browser replace its offline copy, or one that is on its way. That goes on if the page is left. */
async function renewOfflineCopy() {
  const registration = await navigator.serviceWorker?.getRegistration(SITE_PATH).catch(() => undefined);
  if (registration?.scope === location.origin + SITE_PATH) registration.update().catch(() => {});
  else keepOfflineCopy();
}
