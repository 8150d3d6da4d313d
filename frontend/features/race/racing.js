/** A race on the game page: the clock, the rivals, whether moves count, and the way on to what comes next. */

import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { addFigure, forThisRun } from "../../play/additions.js";
import { enterGameView } from "../../play/game-view.js";
import { followFeed, noLongerLive } from "../feeds/index.js";
import { playForComputers } from "./computers.js";
import { Countdown, minutesAndSeconds } from "./countdown.js";
import { supplyRaceEnding } from "./endings.js";
import { keepAwake } from "./keep-awake.js";
import { coverWhilePaused } from "./paused.js";
import { showPuzzleRound } from "./puzzle-round.js";
import { listenForRoomCall } from "./room-call.js";
import { gameAddress, rememberSeat, rivalsFeed } from "./room-seat.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */
/** @import {Update} from "../feeds/index.js" */

/** How long a finished racer's last moves get to be saved before the standings open. */
const LAST_MOVES_MS = 1500;
/** A move that has had no answer for this long is taken not to be getting through. */
const UNANSWERED_MS = 2500;

/**
 * @typedef {object} Rivals The strip beside the board, and the feed that fills it.
 * @property {HTMLElement} strip
 * @property {Promise<boolean>} stopped Whether the feed is gone.
 * @property {(update: Update) => void} onUpdate
 * @property {() => void} repeat Gives `onUpdate` the latest update again, as of now.
 */

/** @type {Rivals | undefined} Those of the countdown, whose socket the game goes on with. */
let earlyRivals;

/**
 * @param {string} address The race's page.
 * @param {Rivals["onUpdate"]} onUpdate
 */
function followRivals(address, onUpdate = () => {}) {
  const strip = create("div", "rivals");
  const list = strip.appendChild(create("div"));
  setAttributes(list, { "data-part": "rivals", role: "group", "aria-label": gettext("The other racers") });
  find(".controls").prepend(strip);
  keepAwake(true);
  enterGameView();
  /** @param {Update} update */
  const follow = (update) => {
    const heardAt = performance.now();
    rivals.repeat = () => rivals.onUpdate({ ...update, now: update.now + performance.now() - heardAt });
    rivals.repeat();
  };
  /** @type {Rivals} */
  const rivals = { strip, onUpdate, repeat() {}, stopped: followFeed(rivalsFeed(address), list, follow, "") };
  return rivals;
}

/**
 * @param {string} address The race's page.
 * @param {Rivals["onUpdate"]} onUpdate Until the game begins.
 */
export function followRivalsEarly(address, onUpdate) {
  earlyRivals = followRivals(address, onUpdate);
  return earlyRivals.stopped;
}

/**
 * A player who starts another game on this page is still wanted for the room's next round.
 * @param {Game} game
 */
function callBackFromOtherGames(game) {
  const { replica } = game;
  let hasMovedOn = false;
  game.on(() => {
    if (hasMovedOn || game.replica === replica) return;
    hasMovedOn = true;
    keepAwake(false);
    listenForRoomCall();
  });
}

/**
 * It goes by the moves themselves, which can get through while the feed does not, and the other way round.
 * @param {Game} game
 * @param {HTMLElement} strip
 * @param {() => boolean} isOutOfTime
 */
function warnWhileNotCounting(game, strip, isOutOfTime) {
  const { replica } = game;
  const words = gettext(
    "No connection, so your moves are not counting. They count only if they get through in time.",
  );
  const warning = create("p", "not-counting", words, { role: "alert", "data-out-of-touch": true });
  let [answered, waitingSince] = [replica.confirmed.seq, performance.now()];
  const check = () => {
    if (!strip.isConnected) return clearInterval(checking);
    const isWaiting = replica.pending.length > 0;
    if (!isWaiting || replica.confirmed.seq !== answered)
      [answered, waitingSince] = [replica.confirmed.seq, performance.now()];
    const isFailing = isWaiting && game.saveState !== "saving";
    const isCutOff = !navigator.onLine || isFailing || performance.now() - waitingSince > UNANSWERED_MS;
    if (isOutOfTime()) setText(warning, gettext("You played on during the pause, so your time is up."));
    if (!isCutOff && !isOutOfTime()) warning.remove();
    else if (!warning.isConnected) strip.append(warning);
  };
  const checking = setInterval(check, 250);
}

/**
 * @param {Game} game
 * @param {string} address The race's page.
 * @param {Required<Extras>["race"]} race
 */
export function showRace(game, address, { left, round, stillFor = 0, timeForTry = Infinity, wasPaused }) {
  const rivals = earlyRivals ?? followRivals(address);
  earlyRivals = undefined;
  const strip = forThisRun(game, rivals.strip);
  rememberSeat(address, round);
  callBackFromOtherGames(game);
  const { replica } = game;
  // Looking at the first hand is part of a racer's time.
  replica.ms ||= 1;
  // As on the server, only a pause gives a racer a limit of their own.
  const ownLeft = () => (wasPaused ? timeForTry - replica.ms : Infinity);
  warnWhileNotCounting(game, strip, () => !isLeaving && ownLeft() < -LAST_MOVES_MS);
  const showPlace = supplyRaceEnding(game, address, true);
  const clock = addFigure(game, "time", gettext("Time left"));
  if (game.run.setup) showPuzzleRound(game, strip, clock);
  const countdown = new Countdown(find("dd", clock), minutesAndSeconds);
  let [farewell, isLeaving] = [gettext("The race is over."), false];
  const leave = () => {
    if (!strip.isConnected || isLeaving) return;
    isLeaving = true;
    game.selection.release();
    game.say(farewell);
    setTimeout(() => location.replace(address), LAST_MOVES_MS);
  };
  Object.assign(countdown, { onZero: leave, ownLeft });
  const showPause = coverWhilePaused(game, address);
  countdown.setLeft(left - performance.now(), stillFor - performance.now());
  showPause(stillFor - performance.now());
  const { id, summary, edition } = replica;
  const supplyComputers = playForComputers(address, { revision: summary.revision, rules: edition.rules });
  rivals.onUpdate = ({ data, now }) => {
    round ??= data.round;
    wasPaused = data.wasPaused;
    const values = { round: round ?? 1, rounds: data.rounds };
    if (data.rounds > 1) setText(find("dt", clock), gettext("Round %(round)s of %(rounds)s", values));
    if (data.removed) farewell = gettext("The host has removed you from this race.");
    else if (data.phase !== "finished" && values.round < data.rounds)
      farewell = gettext("Round %(round)s is over.", values);
    showPlace(data.place, data.hasTry);
    // A phone that slept can wake in a later round.
    const isOn = data.phase === "racing" && data.round === round && !data.removed;
    const pause = isOn && data.resumes ? data.resumes - now : 0;
    showPause(pause, data.isHost);
    supplyComputers(isOn ? data.computers : undefined);
    if (!isOn) return leave();
    countdown.setLeft(data.until - now, pause);
    // They have started again, perhaps in another tab.
    if (data.laterRun && data.laterRun !== id && strip.isConnected && !isLeaving) {
      isLeaving = true;
      location.replace(address);
    }
  };
  rivals.repeat();
  rivals.stopped.then((isGone) => isGone && game.say(noLongerLive()));
}

/**
 * For the game of a round that is over. While the room goes on, it fetches the player for their next round.
 * @param {Game} game
 * @param {string} address The race's page.
 */
export function showPastRace(game, address) {
  const showPlace = supplyRaceEnding(game, address, false);
  const following = forThisRun(game, create("span", "", "", { hidden: true }));
  find(".status").append(following);
  callBackFromOtherGames(game);
  if (!game.run.over)
    game.tell(
      gettext("This race is over, so moves here no longer count in it."),
      address,
      gettext("Results"),
    );
  followFeed(
    rivalsFeed(address),
    following,
    ({ data }) => {
      showPlace(data.place);
      const [isDue, isOn] = [data.plays || data.playsNext, !data.removed && data.phase !== "finished"];
      keepAwake(isOn);
      if (isOn) rememberSeat(address);
      if (isDue || data.phase === "finished") following.remove();
      if (isDue) location.replace(gameAddress(address));
    },
    "",
  );
}
