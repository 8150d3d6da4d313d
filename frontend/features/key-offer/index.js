/** Offers a recovery key once, when there is something to lose. */

import { loadModule } from "../../lib/load.js";

const loadOffer = () => loadModule(() => import("./offer.js"));

/** @type {import("../../play/types.js").Feature} */
export const keyOffer = { loadOffer };

/** @param {HTMLElement} place A page's hidden `data/key_offer.html`. */
export const offerKeyIn = (place) => loadOffer().then(({ showIfDue }) => showIfDue(place));
