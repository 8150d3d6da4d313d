/** This browser remembers the room that it has a seat in, so that any page can call it back for a round. */

import { storage } from "../../lib/site.js";

/** @typedef {{address: string, round: number, until: number}} Seat `round` is the last that it was called to. */

export const SEAT_KEY = "room";

/** @returns {Seat | undefined} */
export function rememberedSeat() {
  const seat = storage.get(SEAT_KEY);
  return seat?.until > Date.now() ? seat : undefined;
}
