/** Follows a run to its ending. It loads after the first move, so that it is at hand when the network is not. */

import { findLastChance, startCoach } from "../../engine/coach/coach.js";
import { countEmpty } from "../../engine/rules/board.js";
import { hasGoal } from "../../engine/rules/setup.js";
import { afterPaint } from "../../lib/after-paint.js";
import { create, find, wantsMotion } from "../../lib/dom.js";
import { wholeLog } from "../../sync/whole-log.js";
import { drawEnding } from "./draw.js";
import { judgeAfterEndings } from "./judging.js";
import { coachLine, judgeLostHand } from "./lost-hand.js";
import { arrive, celebrate, stopArriving } from "./motion.js";
import { lastHand, summarise } from "./run-summary.js";

/** @import {Game} from "../game.js" */
/** @import {Feature, Offer, WayOut} from "../types.js" */
/** @import {LostHand} from "./lost-hand.js" */
/** @import {RunSummary} from "./run-summary.js" */

/**
 * @typedef {object} Ending What has been found out about one ending.
 * @property {string} key
 * @property {boolean} isLive Whether it happened on this page, and was not opened later.
 * @property {RunSummary} [summary]
 * @property {LostHand} [lostHand]
 * @property {HTMLElement} [wayOut] Leads to the last hand, if it could have been saved.
 * @property {Offer} [said] The game's latest message, as an ending has no message line.
 * @property {boolean} [isCelebrated]
 * @property {string} [words] Its verdict, as last drawn.
 * @property {string} [announced]
 */

/** With less of the board empty than this an ending may be near, so the coach and the way out are fetched early. */
const ROOMY = 0.7;
const READING_MS = 7000;

/** @param {string} text Follows what the announcer has said of the last move. */
const announce = (text) => find("#announcer").append(create("p", "", text));

/**
 * @param {Game} game
 * @param {import("../../sync/client.js").Client} client Only to read the log.
 * @param {Feature[]} features
 * @param {boolean} hasMoved Whether a move has been made on this page.
 * @param {WayOut} [wayOut]
 */
export function mountCard(game, client, features, hasMoved, wayOut) {
  /** @type {Ending | null} */
  let shown = null;
  let isCoachStarted = false;
  /** @type {((game: Game, redraw: () => void) => Offer | undefined)[]} */
  const offerers = [];

  /** @param {Ending | null} ending */
  function draw(ending) {
    if (!ending || ending !== shown) return;
    const offers = offerers.map((offer) => offer(game, () => draw(shown)));
    const { words, isWin } = drawEnding(game, ending, [ending.said, ...offers]);
    ending.words = words;
    // What answers a press on the card is news, however the ending came to be shown.
    if (!ending.isLive && !document.activeElement?.closest(".ending")) return;
    if (isWin && ending.isLive && !ending.isCelebrated && wantsMotion()) celebrate(find(".ending"));
    ending.isCelebrated ||= isWin;
    afterPaint(() => {
      // The log may have changed the words since.
      if (ending === shown && ending.words && ending.words !== ending.announced) announce(ending.words);
      ending.announced = ending.words;
    });
  }

  /** @param {Ending} ending */
  async function findOut(ending) {
    const { edition, run, replica } = game;
    const summary = wholeLog(client).then((log) => {
      if (shown !== ending) return undefined;
      ending.summary = summarise(edition, run, log);
      draw(ending);
      return ending.summary;
    });
    // A match and a stage have their own accounts of how they went.
    if (run.hands || hasGoal(run)) return;
    const kept = lastHand(edition, run);
    const hand = kept.length > 0 ? kept : (await summary)?.hand;
    const lostHand = hand && (await judgeLostHand(edition.rules, hand, findLastChance(replica, hand)));
    if (!hand || !lostHand || shown !== ending) return;
    ending.lostHand = lostHand;
    if (lostHand.hadWayOut) ending.wayOut = wayOut?.offer(hand[0]);
    draw(ending);
    afterPaint(() => {
      if (shown !== ending) return;
      if (ending.isLive) announce(coachLine(edition.rules, lostHand));
      // On a very short screen the card has just outgrown the view.
      find(".ending").scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {boolean} isLive */
  function follow(isLive) {
    const { replica } = game;
    const { board } = game.position;
    const isGame = game.kind.ending;
    if (isGame && !game.run.hands && !isCoachStarted && countEmpty(board) < board.length * ROOMY) {
      isCoachStarted = true;
      afterPaint(startCoach);
      if (wayOut && !hasGoal(game.run)) afterPaint(wayOut.prepare);
    }
    const key = isGame && game.run.over ? `${replica.id} ${replica.next.prev}` : undefined;
    if (key === shown?.key) return draw(shown);
    stopArriving();
    shown = key ? { key, isLive } : null;
    if (!shown) return;
    findOut(shown);
    draw(shown);
    if (isLive && wantsMotion()) arrive();
  }

  /**
   * @param {Ending} ending
   * @param {string} text
   */
  function showSaid(ending, text) {
    const said = { importance: Infinity, element: create("p", "ending-note", text) };
    ending.said = said;
    setTimeout(() => {
      if (ending.said === said) ending.said = undefined;
      draw(ending);
    }, READING_MS);
  }

  for (const { loadOffer } of features) {
    loadOffer?.().then(({ offer }) => {
      offerers.push(offer);
      draw(shown);
    });
  }
  game.on((event) => {
    if (event.type === "said" && event.text && shown) showSaid(shown, event.text);
    follow(event.type === "placed");
  });
  follow(hasMoved);
  judgeAfterEndings(game);
}
