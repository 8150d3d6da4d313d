/** With no server, a day's address opens its held try, and an undated one does until the day is over. */

/** @type {import("../../play/types.js").ScopeOf} */
export function scopeOf({ extras }) {
  if (!extras) return false;
  const { run, address, nextDaily } = extras;
  const day = new URLSearchParams(location.search).get("day");
  const undated = nextDaily && nextDaily.in > 0 ? nextDaily.address : "";
  // The navigation's Daily names no edition.
  const own = [address, undated, undated.replace(/[^/]+\/$/, "")];
  return own.includes(location.pathname + (day ? `?day=${day}` : "")) && { run };
}
