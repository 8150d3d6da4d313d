/** The one offer of a key, at an ending or on a page. The browser remembers that it was made. */

import { create } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { AS_PLAYER, SITE_PATH, storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Game} from "../../play/game.js" */
/** @import {Offer} from "../../play/types.js" */

const OFFERED = "key-offered";
/** Above the next daily game, as a third day in a row ends with one. */
const IMPORTANCE = 60;

const element = create("a", "button quiet", gettext("Keep your games safe"), {
  href: `${SITE_PATH}data/`,
  "data-panel": true,
  "data-key-offer": true,
});
element.prepend(createIcon("key"));

/** @returns {Promise<{lacksKey?: boolean, hasMuchToLose?: boolean}>} Neither, if the server is out of reach. */
const ask = () =>
  fetch(`${SITE_PATH}data/key/offer/`, { headers: AS_PLAYER })
    .then((response) => response.json())
    .catch(() => ({}));

/** The run that the server was last asked about, and the one whose ending has the offer. */
let [asked, offeredAt] = ["", ""];

/**
 * @param {Game} game
 * @param {() => void} redraw
 * @returns {Offer | undefined}
 */
export function offer({ replica, extras }, redraw) {
  const { id } = replica;
  // After a stage that has keys, this one would look like a prize.
  const hasOwnKeys = replica.summary.setup?.things?.some((row) => row.includes("K"));
  if (id !== asked && !extras?.live && !hasOwnKeys && !storage.get(OFFERED)) {
    asked = id;
    ask().then(({ lacksKey, hasMuchToLose }) => {
      if (!lacksKey || !hasMuchToLose) return;
      offeredAt = id;
      redraw();
    });
  }
  if (id !== offeredAt) return undefined;
  queueMicrotask(() => {
    // Someone who never posts a daily score always has the form for it, so this goes beside its field.
    if (!element.isConnected) document.querySelector(".ending-offer > form")?.append(element);
    if (element.isConnected) storage.set(OFFERED, true);
  });
  return { importance: IMPORTANCE, element };
}

/** @param {HTMLElement} place */
export async function showIfDue(place) {
  if (storage.get(OFFERED) || !(await ask()).lacksKey) return;
  place.hidden = false;
  storage.set(OFFERED, true);
}
