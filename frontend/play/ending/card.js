/** Fills the ending in. It loads after the first move, so that it is at hand when the network is not. */

import { findLastChance, startCoach } from "../../engine/coach/coach.js";
import { countEmpty } from "../../engine/rules/board.js";
import { modeMeasure } from "../../engine/rules/record.js";
import { afterPaint } from "../../lib/after-paint.js";
import { create, find, findAll, setAttributes, setText, wantsMotion } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { joinSentences } from "../../lib/text/formats.js";
import { MODE_NAMES } from "../../lib/text/words.js";
import { standingOf, standingWords, unrankedWords } from "./against-best.js";
import { highlightsOf } from "./highlights.js";
import { arrive, celebrate, stopArriving } from "./motion.js";
import { lastHand, summarise } from "./run-summary.js";
import { coachLine, highlightTiles, meter, starsLink } from "./story.js";

/** @import {WayOut} from "../types.js" */
/** @import {Game} from "../game.js" */
/** @import {RunSummary} from "./run-summary.js" */

/**
 * @typedef {object} Ending What has been found out about one ending.
 * @property {string} key
 * @property {boolean} isLive Whether it happened on this page, and was not opened later.
 * @property {RunSummary} [summary]
 * @property {string} [coach]
 * @property {HTMLElement} [wayOut] Leads to the last hand, if it could have been saved.
 * @property {boolean} [isCelebrated]
 * @property {string} [announced]
 */

/** With less of the board empty than this an ending may be near, so the coach and the way out are fetched early. */
const ROOMY = 0.7;

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws a part again only when its facts have changed, so that it keeps its focus and its animations.
 * @param {string} selector
 * @param {unknown} facts
 * @param {() => (Node | string)[]} make
 */
function fill(selector, facts, make) {
  const [part, key] = [find(selector), JSON.stringify(facts)];
  if (drawnFrom.get(part) !== key) part.replaceChildren(...make());
  drawnFrom.set(part, key);
}

/** @type {(selector: string, element: HTMLElement | undefined, ...classes: string[]) => void} */
function hold(selector, element, ...classes) {
  element?.classList.add(...classes);
  const holder = find(selector);
  if (holder.firstChild !== (element ?? null)) holder.replaceChildren(...(element ? [element] : []));
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
function draw(game, ending) {
  const { run, notes, ending: supplied } = game;
  const { summary, coach, wayOut } = ending;
  const card = find(".ending");
  // A calm spell or a combo is over by the ending, so only the log knows the longest.
  const isScored = run.mode !== "zen" && run.mode !== "hunt";
  const value = isScored ? modeMeasure(run) : summary?.highlights.measure;
  const standing =
    value === undefined || run.rewound ? null : standingOf(value, game.best, notes, summary?.peaks);
  const own = standing ? standingWords(standing, run) : run.rewound ? unrankedWords(run) : null;
  const isBest = standing?.kind === "new" || standing?.kind === "first";
  const { headline = "", detail = "" } = supplied.headline ? supplied : (own ?? {});
  const isWin = supplied.isWin || (isBest && !supplied.headline);

  setAttributes(card, { "data-win": isWin, "data-best": standing?.kind, "data-way-out": Boolean(wayOut) });
  fill(".ending-headline", [headline, isWin], () => (isWin ? [createIcon("crown"), headline] : [headline]));
  setText(find(".ending-detail"), detail);
  hold(".ending-supplied", supplied.content);
  const aside = supplied.headline && own?.headline;
  fill(".ending-best", [standing, aside], () => {
    if (!aside)
      return standing && (standing.beaten || standing.value < standing.best) ? [meter(standing)] : [];
    // A race sets its own mode, and each mode has its own best.
    const mode = run.mode === "standard" ? [] : [create("span", "", MODE_NAMES[run.mode])];
    return [...(isBest ? [createIcon("crown")] : []), create("b", "", aside), ...mode];
  });
  const figures = highlightsOf(
    run,
    summary?.highlights,
    game.edition.rules.streak_cap > 1 || run.mode === "hunt",
  );
  fill(".ending-highlights", figures, () => highlightTiles(figures));
  const earned = notes.stars ?? [];
  fill(".ending-stars", [ending.key, game.record.stars, game.record.clean.length, earned], () => [
    starsLink(game, earned),
  ]);
  fill(".ending-coach", [ending.key, coach, Boolean(wayOut)], () => {
    if (!coach) return [];
    return wayOut ? [create("p", "", coach), wayOut] : [createIcon("hint"), create("p", "", coach)];
  });
  hold(".ending-primary", supplied.primary, "primary", "onward");
  hold(".ending-secondary", supplied.secondary, "quiet");
  const again = find("[data-action=new]", card);
  again.className = supplied.primary ? "quiet" : "primary";

  if (!ending.isLive) return;
  if ((isWin || isBest) && !ending.isCelebrated && wantsMotion()) celebrate(card);
  ending.isCelebrated ||= isWin || isBest;
  afterPaint(() => {
    // Read from the card, which the log may have filled in since.
    const words = joinSentences(
      findAll(".ending-headline, .ending-detail", card).map((part) => part.textContent),
    );
    if (game.run.over && words !== ending.announced) announce(words);
    ending.announced = words;
  });
}

/** @param {string} text Follows what the announcer has said of the last move. */
const announce = (text) => find("#announcer").append(create("p", "", text));

/**
 * @param {Game} game
 * @param {boolean} hasMoved Whether a move has been made on this page.
 * @param {WayOut} [wayOut]
 */
export function mountCard(game, hasMoved, wayOut) {
  /** @type {Ending | null} */
  let shown = null;
  let isCoachStarted = false;

  /** @param {Ending} ending */
  function findOut(ending) {
    const { edition, run } = game;
    game.wholeLog().then((log) => {
      if (shown !== ending) return;
      ending.summary = summarise(edition, run, log);
      draw(game, ending);
    });
    const hand = lastHand(edition, run);
    if (hand.length === 0) return;
    findLastChance(game.replica, hand).then(
      (movesAgo) => {
        if (shown !== ending) return;
        const line = coachLine(movesAgo);
        ending.coach = line;
        if (movesAgo > 0) ending.wayOut = wayOut?.offer(hand[0]);
        draw(game, ending);
        if (ending.isLive) afterPaint(() => announce(line));
      },
      // With no coach the ending says nothing of the hand.
      () => {},
    );
  }

  /** @param {boolean} isLive */
  function follow(isLive) {
    const { replica } = game;
    const { board } = game.position;
    const isGame = game.kind.ending;
    if (isGame && !isCoachStarted && countEmpty(board) < board.length * ROOMY) {
      isCoachStarted = true;
      afterPaint(startCoach);
      if (wayOut) afterPaint(wayOut.prepare);
    }
    const key = isGame && game.run.over ? `${replica.id} ${replica.next.prev}` : undefined;
    if (key === shown?.key) return shown && draw(game, shown);
    stopArriving();
    shown = key ? { key, isLive } : null;
    if (!shown) return;
    findOut(shown);
    draw(game, shown);
    find(".ending-story").scrollTop = 0;
    if (isLive && wantsMotion()) arrive();
  }

  game.on(({ type }) => follow(type === "placed"));
  follow(hasMoved);
}
