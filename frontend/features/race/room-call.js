/** Pages that show no room listen for the next round of the one that this browser has a seat in. */

import { loadModule } from "../../lib/load.js";
import { rememberedSeat } from "./remembered-seat.js";

export function listenForRoomCall() {
  if (rememberedSeat()) loadModule(() => import("./room-follower.js")).then(({ followRoom }) => followRoom());
}
