/** Ties the browser's copy to the cookie that it was sent under, so that no later cookie uploads what was revoked. */

/** @import {SafeStorage} from "../storage.js" */
/** @import {Request} from "../types.js" */

/**
 * @param {SafeStorage} storage
 * @param {{request: Request}} transport
 * @returns {Request}
 */
export const requestsAsDevice = (storage, transport) => async (message) => {
  if (storage.isStale) throw new Error("wiped");
  if (Reflect.get(message, "type") !== "open") return transport.request(message);
  const held = storage.get("device") ?? "";
  const reply = await transport.request({ ...message, device: held });
  const device = Reflect.get(reply, "device");
  if (device && device !== held) storage.set("device", device);
  return reply;
};
