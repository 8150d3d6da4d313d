/** Several players on one device. Someone alone loads none of it. */

import { loadModule } from "../../lib/load.js";
import { storageOf } from "../../lib/site.js";

export function followPlayers() {
  const isShared = "shared" in document.documentElement.dataset || storageOf("").get("playing");
  if (isShared) loadModule(() => import("./shared-device.js"));
}
