/** What the game page adds for a challenge, a daily deal, a race or a run with watchers. */

import { formatNumber } from "../../text/gettext.js";
import { create, find, findAll, setAttributes, setText } from "../dom.js";
import { loadAsset } from "../htmx.js";
import { SITE_PATH } from "../site.js";
import { Countdown, minutesAndSeconds } from "./countdown.js";
import { followFeed } from "./feed.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../game.js" */

/** How long a finished racer's last moves get to be saved before the standings open. */
const LAST_MOVES_MS = 1500;

/**
 * Adds an element to the page for as long as the present run is on show.
 * @template {HTMLElement} T
 * @param {Game} game
 * @param {T} element
 */
function forThisRun(game, element) {
  const { replica } = game.client;
  game.on(() => game.client.replica === replica || element.remove());
  return element;
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} label
 */
function addFigure(game, name, label) {
  const stat = forThisRun(game, create("div"));
  stat.append(create("dt", "", label), create("dd"));
  setAttributes(stat, { "data-extra": name });
  find("[data-stat=best]").before(stat);
  return stat;
}

/**
 * @param {Game} game
 * @param {string} href
 * @param {string} words
 */
function addEndingLink(game, href, words) {
  const link = Object.assign(forThisRun(game, create("a", "button primary onward", words)), { href });
  find(".ending .choices").prepend(link);
}

/**
 * @param {Game} game
 * @param {number} target
 * @param {string} challenger
 */
function showChallenge(game, target, challenger) {
  const stat = addFigure(game, "target", "To beat");
  setText(find("dd", stat), formatNumber(target));
  // The isolating marks keep a right-to-left name from reordering the sentence.
  const dare = challenger ? `\u2068${challenger}\u2069: beat my` : "Beat my";
  if (!game.run.started) game.emit({ type: "said", text: `${dare} ${formatNumber(target)} on this deal.` });
  const mark = () => setAttributes(stat, { "data-lit": game.position.score > target });
  mark();
  game.on((event) => {
    mark();
    const isPassing = event.type === "placed" && event.before.score <= target && game.position.score > target;
    if (isPassing && stat.isConnected)
      queueMicrotask(() => game.emit({ type: "said", text: `You beat ${formatNumber(target)}!` }));
  });
}

/**
 * @param {Game} game
 * @param {string} address
 * @param {{feed: string, left: number}} race
 */
function showRace(game, address, { feed, left }) {
  const rivals = forThisRun(game, create("div", "rivals"));
  setAttributes(rivals, { "data-part": "racers", role: "group", "aria-label": "The other racers" });
  find(".controls").prepend(rivals);
  addEndingLink(game, address, "Watch the race");
  const countdown = new Countdown(find("dd", addFigure(game, "time", "Time left")), minutesAndSeconds);
  let isLeaving = false;
  const leave = () => {
    if (!rivals.isConnected || isLeaving) return;
    isLeaving = true;
    game.release();
    game.emit({ type: "said", text: "The race is over." });
    setTimeout(() => location.replace(address), LAST_MOVES_MS);
  };
  countdown.onZero = leave;
  countdown.setLeft(left - performance.now());
  followFeed(feed, rivals, ({ data, now }) =>
    data.phase === "racing" ? countdown.setLeft(data.until - now) : leave(),
  );
}

/** @param {Game} game */
function showWatchers(game) {
  if (findAll(".status [data-part]").length > 0) return;
  const count = forThisRun(game, create("span", "watchers"));
  setAttributes(count, { "data-part": "watchers" });
  find(".status .so-far").append(" ", count);
  followFeed(`${SITE_PATH}feed/watchers/${game.client.replica.id}/`, count);
}

/** @type {Promise<unknown> | undefined} */
let styles;

/**
 * @param {Game} game
 * @param {Extras} extras
 */
export async function showExtras(game, { run, address, result, target, challenger = "", race, isWatched }) {
  styles ??= loadAsset("link", {
    rel: "stylesheet",
    href: new URL("../../css/extras.css", import.meta.url).href,
  });
  await styles;
  if (run !== game.client.replica.id) return;
  // A dated address is what brings the same run back when the page is reloaded after midnight.
  if (address) history.replaceState(null, "", address);
  if (result) addEndingLink(game, result, "Your result");
  if (target !== undefined) showChallenge(game, target, challenger);
  if (race && address) showRace(game, address, race);
  if (isWatched) showWatchers(game);
}
