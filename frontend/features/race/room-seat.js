/** Taking a seat in a room and leaving it, and the addresses that go with one. */

import { SITE_PATH, storage } from "../../lib/site.js";
import { rememberedSeat, SEAT_KEY } from "./remembered-seat.js";

/** Since the room was last on show. */
const KEPT_MS = 2 * 60 * 60 * 1000;

/** @param {string} address The room's page. */
export function rememberSeat(address, round = 0) {
  const seat = rememberedSeat();
  const called = seat?.address === address ? seat.round : 0;
  storage.set(SEAT_KEY, { address, round: Math.max(round, called), until: Date.now() + KEPT_MS });
}

/** @param {string} address */
export function forgetSeat(address) {
  if (storage.get(SEAT_KEY)?.address === address) storage.remove(SEAT_KEY);
}

/** @param {string} address The room's page. */
export const rivalsFeed = (address) => `${SITE_PATH}feed/rivals/${address.split("/").at(-2)}/`;

/**
 * A racer's game, which during a countdown waits for its pieces.
 * @param {string} address
 */
export const gameAddress = (address) => `${address}?ready`;
