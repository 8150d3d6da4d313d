/** Takes a player who is on some other page to their room's next round, once for each round. */

import { create } from "../../lib/dom.js";
import { followFeed } from "../feeds/index.js";
import { rememberedSeat } from "./remembered-seat.js";
import { forgetSeat, gameAddress, rivalsFeed } from "./room-seat.js";

export async function followRoom() {
  const { address } = rememberedSeat() ?? {};
  if (!address) return;
  const following = document.body.appendChild(create("span", "", "", { hidden: true }));
  let dueRound = 0;
  // Of several tabs, the one in view goes.
  const answer = () => {
    const seat = rememberedSeat();
    if (seat?.address !== address) following.remove();
    else if (dueRound > seat.round && !document.hidden) {
      following.remove();
      location.assign(gameAddress(address));
    }
  };
  document.addEventListener("visibilitychange", answer);
  const isGone = await followFeed(
    rivalsFeed(address),
    following,
    ({ data }) => {
      if (data.removed || data.phase === "finished") forgetSeat(address);
      dueRound = data.plays || data.playsNext ? data.round : 0;
      answer();
    },
    "",
  );
  document.removeEventListener("visibilitychange", answer);
  if (isGone) forgetSeat(address);
}
