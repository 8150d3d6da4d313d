/** Draws an ending: the few words of its card, and the rest that is behind More. */

import { countsForRecord, modeMeasure } from "../../engine/rules/record.js";
import { hasGoal } from "../../engine/rules/setup.js";
import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { SITE_PATH } from "../../lib/site.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { endingText } from "../../lib/text/words.js";
import { bestWords, standingOf, standingWords } from "./against-best.js";
import { highlightsOf } from "./highlights.js";
import { coachLine, lastChanceWords } from "./lost-hand.js";
import { highlightTiles, meter, starsLink } from "./story.js";

/** @import {Game} from "../game.js" */
/** @import {EndingParts, Offer} from "../types.js" */
/** @import {Standing} from "./against-best.js" */
/** @import {Ending} from "./card.js" */

/** A headline of more characters than this is set smaller. */
const LONG_HEADLINE = 20;

// Translators: A link that starts a match against the moves of this game.
const againstIt = create("a", "button", gettext("Play against it"));
againstIt.prepend(createIcon("together"));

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

/** @type {(selector: string, element: HTMLElement | undefined) => void} */
function hold(selector, element) {
  const holder = find(selector);
  if (holder.firstChild !== (element ?? null)) holder.replaceChildren(...(element ? [element] : []));
}

/**
 * @param {Game} game
 * @param {Ending} ending
 * @returns {Standing | undefined}
 */
function standingAt({ run, best, notes }, { summary }) {
  if (!countsForRecord(run)) return undefined;
  // A calm spell or a combo is over by the ending, so only the log knows the longest.
  const value = run.mode === "zen" || run.mode === "hunt" ? summary?.highlights.measure : modeMeasure(run);
  if (value === undefined) return undefined;
  return standingOf(value, run.rewound ? 0 : best, notes, summary?.peaks);
}

/**
 * One verdict only: where the kind gives its own, the best is left to the rest.
 * @param {Game} game
 * @param {EndingParts} supplied
 * @param {Standing} [standing]
 */
function drawVerdict({ run }, supplied, standing) {
  const own = supplied.headline === undefined ? standing : undefined;
  const isBest = own?.kind === "new" || own?.kind === "first";
  /** @type {EndingParts} */
  const verdict = own ? { ...standingWords(own, run), isWin: isBest } : supplied;
  const { headline = "", detail = "", isWin = false } = verdict;
  const emblem = verdict.emblem ?? (isWin && createIcon("crown"));
  setAttributes(find(".ending"), { "data-win": isWin, "data-long": headline.length > LONG_HEADLINE });
  fill(".ending-headline", [headline, isWin, Boolean(emblem)], () =>
    emblem ? [emblem, headline] : headline ? [headline] : [],
  );
  setText(find(".ending-detail"), detail);
  fill(".ending-best", [own], () => (own && (own.beaten || own.value < own.best) ? [meter(own)] : []));
  return { words: joinSentences([headline, detail]), isWin };
}

/**
 * @param {Game} game
 * @param {Ending} ending
 * @param {EndingParts} supplied
 * @param {Standing} [standing]
 */
function drawRest(game, { key, summary, lostHand }, supplied, standing) {
  const { run, record, edition, notes } = game;
  const figures = highlightsOf(run, summary?.highlights, edition.rules.streak_cap > 1 || run.mode === "hunt");
  fill(".ending-highlights", figures, () => highlightTiles(figures));
  hold(".ending-supplied", supplied.more);
  const stuck = run.outcome === "solved" ? "" : endingText(game);
  const why = [stuck, lostHand && lastChanceWords(lostHand), standing && bestWords(standing)];
  setText(find(".ending-why"), joinSentences(why.map((sentence) => sentence ?? "")));
  const earned = notes.stars ?? [];
  fill(".ending-stars", [key, record.stars, record.clean.length, earned], () => [starsLink(game, earned)]);
  setAttributes(find(".ending-more"), { "data-new-star": earned.length > 0 });
  supplied.secondary?.classList.remove("primary");
  hold(".ending-secondary", supplied.secondary);
  // A match already offers its rematch.
  setAttributes(againstIt, {
    href: `${SITE_PATH}runs/${game.replica.id}/match/`,
    hidden: Boolean(run.hands) || hasGoal(run),
  });
  if (!againstIt.isConnected) find(".ending-rest .review").after(againstIt);
  find(".ending-rest [data-action=new]").hidden = !supplied.primary;
}

/**
 * @param {Game} game
 * @param {Ending} ending
 * @param {(Offer | undefined)[]} offers Besides the kind's own.
 * @returns {{words: string, isWin: boolean}} The verdict that it drew.
 */
export function drawEnding(game, ending, offers) {
  const { ending: supplied, edition } = game;
  const { key, lostHand, wayOut } = ending;
  const standing = standingAt(game, ending);
  const { figure } = supplied;
  fill(".ending-coach", [key, figure ? figure.textContent : lostHand], () => {
    if (figure) return [figure];
    if (!lostHand) return [];
    const line = create("p", "", coachLine(edition.rules, lostHand));
    line.prepend(createIcon("hint"));
    return wayOut ? [line, wayOut] : [line];
  });
  const [offer] = [supplied.offer, ...offers]
    .filter((each) => each !== undefined)
    .sort((one, other) => other.importance - one.importance);
  const hadFocus = document.activeElement?.closest(".ending");
  hold(".ending-offer", offer?.element);
  supplied.primary?.classList.add("primary");
  hold(".ending-primary", supplied.primary);
  const again = find(".ending [data-action=new]");
  setAttributes(again, { hidden: Boolean(supplied.primary), class: !supplied.primary && "primary" });
  // A form that has been sent gives way, and must not take the keyboard with it.
  if (hadFocus && !document.activeElement?.closest(".ending")) (supplied.primary ?? again).focus();
  drawRest(game, ending, supplied, standing);
  return drawVerdict(game, supplied, standing);
}
