/** This browser remembers the room that it has a seat in, so that any page can call it back for a round. */

import { SITE_PATH, storage } from "../../lib/site.js";

/** @typedef {{address: string, round: number, until: number}} Seat `round` is the last that it was called to. */

const KEY = "room";
/** Since the room was last on show. */
const KEPT_MS = 2 * 60 * 60 * 1000;

/** @returns {Seat | undefined} */
export function rememberedSeat() {
  const seat = storage.get(KEY);
  return seat?.until > Date.now() ? seat : undefined;
}

/** @param {string} address The room's page. */
export function rememberSeat(address, round = 0) {
  const seat = rememberedSeat();
  const called = seat?.address === address ? seat.round : 0;
  storage.set(KEY, { address, round: Math.max(round, called), until: Date.now() + KEPT_MS });
}

/** @param {string} address */
export function forgetSeat(address) {
  if (storage.get(KEY)?.address === address) storage.remove(KEY);
}

/** @param {string} address The room's page. */
export const rivalsFeed = (address) => `${SITE_PATH}feed/rivals/${address.split("/").at(-2)}/`;

/**
 * A racer's game, which during a countdown waits for its pieces.
 * @param {string} address
 */
export const gameAddress = (address) => `${address}?ready`;
