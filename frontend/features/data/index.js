/** The parts of Settings that reach beyond this page: the language, imports and exports, keys and device links. */

import { followDeviceLink } from "./device-link.js";
import { enableKeys } from "./keys.js";
import { enableLanguageChoice } from "./language.js";
import { enableTransfers } from "./transfers.js";
import { sendFormsAfterMoves } from "./unsent-moves.js";

/** @param {HTMLElement} root A page or a panel. */
export function enableDataControls(root) {
  enableLanguageChoice(root);
  enableTransfers(root);
  enableKeys(root);
  followDeviceLink(root);
  sendFormsAfterMoves(root);
}
