/** The addresses that follow from that of a room's page. */

import { SITE_PATH } from "../site.js";

/** @param {string} address */
export const rivalsFeed = (address) => `${SITE_PATH}feed/rivals/${address.split("/").at(-2)}/`;

/**
 * A racer's game, which during a countdown waits for its pieces.
 * @param {string} address
 */
export const gameAddress = (address) => `${address}?ready`;
