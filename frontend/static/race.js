/** A race's lobby, its view for watchers, and its standings. */

import { gettext } from "./text/gettext.js";
import { find } from "./ui/dom.js";
import { enhance } from "./ui/panels/documents.js";
import { Countdown, minutesAndSeconds } from "./ui/together/countdown.js";
import { followFeed } from "./ui/together/feed.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

const root = find(".race");
const countdown = new Countdown(find(".race-clock"), (seconds) =>
  root.dataset.phase === "countdown" ? `${seconds || gettext("Go")}` : minutesAndSeconds(seconds),
);
let isLeaving = false;

enhance(document.body);
sendWaitingMoves();
followFeed(root.dataset.raceFeed ?? "", root, ({ data, now }) => {
  // For a racer, this same address is now their game.
  if (data.plays && !isLeaving) location.replace(location.pathname);
  isLeaving ||= data.plays;
  if (isLeaving) return;
  root.dataset.phase = data.phase;
  countdown.setLeft(data.until ? data.until - now : Infinity);
});
