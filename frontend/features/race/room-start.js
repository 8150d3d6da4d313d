/** The game page during a race's countdown. All is loaded but the seed, which the feed brings at the start. */

import { buildEdition } from "../../engine/rules/edition.js";
import { startRun } from "../../engine/rules/run.js";
import { replaceAddress } from "../../lib/back.js";
import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { storage } from "../../lib/site.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { resumeRun } from "../../sync/resume.js";
import { RunStore } from "../../sync/run-store.js";
import { pollOnce } from "../feeds/index.js";
import { Countdown } from "./countdown.js";
import { followRivalsEarly } from "./racing.js";
import { rememberSeat, rivalsFeed } from "./room-seat.js";

/** @import {Boot, Extras, Session} from "../../sync/types.js" */
/** @import {Update} from "../feeds/index.js" */

/**
 * @typedef {object} RaceStart What the page carries in place of a session.
 * @property {Omit<Session, "run" | "seed" | "state" | "live">} session
 * @property {Required<Pick<Extras, "address" | "race">>} extras
 * @property {number} in The milliseconds until the start.
 */

/** How long after the start a feed that has been working is trusted to bring the game. */
const OVERDUE_MS = 1000;

function showCountdown() {
  const cover = find(".game .stage").appendChild(create("div", "race-start"));
  const lead = create("p", "lead", gettext("Get ready."), { role: "status" });
  const clock = create("p", "race-clock", "", { role: "timer" });
  setAttributes(cover, { "data-phase": "countdown", dir: document.dir });
  cover.append(lead, clock, create("p", "aside", gettext("Everyone starts with the same pieces.")));
  const countdown = new Countdown(clock, (seconds) => `${seconds || pgettext("after 3, 2, 1", "Go")}`);
  return { cover, lead, countdown };
}

/**
 * Resolves to the run, and what the page would have been given, had it been asked for at the start.
 * @param {RaceStart} start
 * @returns {Promise<import("../../play/types.js").Opening>}
 */
export async function untilRaceStarts({ session, extras, in: startsIn }) {
  const { address, race } = extras;
  replaceAddress(address);
  rememberSeat(address, race.round);
  const { cover, lead, countdown } = showCountdown();
  /** @type {Update} */
  const { data, now } = await new Promise((begin) => {
    let [hasHeard, isWaiting] = [false, true];
    const leave = () => {
      if (isWaiting) location.replace(address);
      isWaiting = false;
    };
    /** @param {Update} update */
    const follow = (update) => {
      const { game, playsNext, round, rounds, until } = update.data;
      if (!isWaiting) return;
      hasHeard = true;
      if (round !== race.round || !(game || playsNext)) return leave();
      if (game) {
        isWaiting = false;
        return begin(update);
      }
      countdown.setLeft(until - update.now);
      if (rounds > 1) setText(lead, gettext("Round %(round)s of %(rounds)s", { round, rounds }));
    };
    // A network that swallows websockets would take longer than the countdown to show it.
    const askDirectly = async () => {
      if (!isWaiting) return;
      await pollOnce(rivalsFeed(address)).then(
        (update) => update && follow(update),
        () => {},
      );
      setTimeout(askDirectly, OVERDUE_MS / 4);
    };
    countdown.onZero = () => setTimeout(askDirectly, hasHeard ? OVERDUE_MS : 0);
    countdown.setLeft(startsIn - performance.now());
    followRivalsEarly(address, follow).then((isGone) => isGone && leave());
  });
  cover.remove();
  const { run, seed, setup = null } = data.game;
  const live = startRun(buildEdition(session.rules), session.mode, seed, {
    race: !session.allows.restart,
    setup,
  });
  const left = data.until - now + performance.now();
  const boot = {
    session: /** @type {Boot["session"]} */ ({ ...session, run, seed, setup, live, age: 0 }),
    scope: { run },
    extras: { run, address, race: { ...race, left } },
  };
  return [resumeRun(new RunStore(storage), boot, Date.now()), boot];
}
