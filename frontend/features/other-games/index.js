/** Shows a player the games that they have not tried, at an ending. */

import { loadModule } from "../../lib/load.js";

/** @type {import("../../play/types.js").Feature} */
export const otherGames = { loadOffer: () => loadModule(() => import("./offer.js")) };
