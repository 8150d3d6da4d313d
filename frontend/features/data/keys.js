/** The pages that show, take and offer a recovery key. */

import { replaceAddress } from "../../lib/back.js";
import { find, findAll } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";
import { storage } from "../../lib/site.js";
import { RecordBook } from "../../sync/records.js";
import { offerKeyIn } from "../key-offer/index.js";

/** @param {HTMLElement} root */
export function enableKeys(root) {
  for (const card of findAll("[data-key]", root))
    loadModule(() => import("./key-card.js")).then(({ enableKeyCard }) => enableKeyCard(card));
  for (const form of findAll("[data-recover]", root)) enableRecovery(form);
  for (const place of findAll("[data-key-offer]", root)) offerKeyIn(place);
  // The server cannot ask whose games are here if it has not had them yet.
  for (const field of findAll("[data-if-browser-played]", root))
    field.setAttribute("value", new RecordBook(storage).hasAnyStar ? "1" : "");
}

/** @param {HTMLElement} form */
function enableRecovery(form) {
  /** @type {HTMLInputElement} */
  const field = find("[name=key]", form);
  /** @type {HTMLInputElement} */
  const shows = find("[data-show-key]", form);
  shows.onchange = () => {
    field.type = shows.checked ? "text" : "password";
  };
  // A browser remembers what a text field sent, and would suggest it to the next person.
  form.addEventListener("submit", () => {
    [field.type, shows.checked] = ["password", false];
  });
  addEventListener("pagehide", () => {
    field.value = "";
  });

  /** A card's QR code has the key after the "#". It must not stay in the address. */
  function takeScanned() {
    const [scanned] = location.hash.match(/\w{4}(-\w{4}){3}/) ?? [];
    replaceAddress(location.pathname);
    if (!scanned) return;
    field.value = scanned;
    find("button", form).focus();
  }
  takeScanned();
  addEventListener("hashchange", takeScanned);
}
