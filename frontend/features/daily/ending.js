/** A daily game's ending: its medal at once, with or without a network, and then its place among others. */

import { isAssisted } from "../../engine/rules/run.js";
import { create, createSvg, setAttributes } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { AS_PLAYER } from "../../lib/site.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { countDownToNext, shareResult } from "./daily-result.js";
import { isFirstEnding, medalName, medalsAt } from "./medal.js";
import { createPostForm } from "./post-form.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {EndingParts} from "../../play/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @typedef {object} Summary The server's word on a try that has ended.
 * @property {number} score
 * @property {number[]} marks
 * @property {string} html
 * @property {string} text To share.
 * @property {string} rank
 * @property {string} standing In the player's group, if the try counts in one.
 * @property {boolean} isPosted
 * @property {string} whyUnranked
 * @property {string} name
 * @property {string} csrf
 */

/** As in daily/medal.html. */
const FACES = {
  bronze: "M9.6 12.6h4.8v4.8H9.6Z",
  silver: "m12 10.8 3.6 4.2-3.6 4.2L8.4 15Z",
  gold: "m12 10.2 1.4 3 3.3.4-2.4 2.3.6 3.3-2.9-1.6-2.9 1.6.6-3.3-2.4-2.3 3.3-.4Z",
};

/** @param {number} won From 1, for bronze. */
function medalPicture(won) {
  const [medal, face] = Object.entries(FACES)[won - 1];
  const attributes = { class: "medal", "data-medal": medal, viewBox: "0 0 24 24", "aria-hidden": "true" };
  const svg = createSvg("svg", attributes);
  svg.append(
    createSvg("path", { class: "ribbon", d: "M5 1h5l2 4 2-4h5l-4.5 9h-5Z" }),
    createSvg("circle", { cx: 12, cy: 15, r: 8 }),
    createSvg("path", { class: "face", d: face }),
  );
  return svg;
}

/**
 * @param {number[]} marks
 * @param {number} score At the first ending.
 * @param {number} scoreNow
 * @returns {EndingParts}
 */
function medalParts(marks, score, scoreNow) {
  if (marks.length === 0) return {};
  const won = medalsAt(marks, score);
  const short = (marks[won] ?? score) - score;
  const detail = [
    ngettext("%(count)s point short of bronze", "%(count)s points short of bronze", short),
    ngettext("%(count)s point short of silver", "%(count)s points short of silver", short),
    ngettext("%(count)s point short of gold", "%(count)s points short of gold", short),
  ][won];
  const medal = { headline: medalName(won), emblem: won ? medalPicture(won) : undefined };
  if (score === scoreNow) return { ...medal, detail, isWin: won === marks.length };
  // Translators: The score when the daily game first ended, before an undo.
  return {
    ...medal,
    detail: ngettext("Your first %(count)s counts.", "Your first %(count)s counts.", score),
  };
}

/**
 * @param {Game} game
 * @param {string} address The ranking's page.
 * @param {Required<Extras>["daily"]} daily
 * @returns {(link: HTMLElement) => void} Offers the next daily game.
 */
export function supplyDailyEnding(game, address, daily) {
  const { replica } = game;
  const ranking = create("a", "button", gettext("See the ranking"), { href: address });
  const group = create("a", "button", gettext("See your group"), { href: daily.group ?? address });
  const unranked = create("p", "ending-note", gettext("This try cannot be ranked."));
  const [more, share] = [create("div", "daily-summary"), create("button")];
  share.append(createIcon("share"), create("span", "", gettext("Share")));
  setAttributes(share, { type: "button", "aria-live": "polite", "data-share-result": true });
  /** @type {Summary | undefined} */
  let summary;
  /** @type {EndingParts["offer"]} */
  let nextGame;
  let [isWanted, requests] = [true, 0];
  const post = createPostForm(game, ask);

  /** @returns {EndingParts} */
  function describe() {
    const { run, position } = game;
    const score = summary?.score ?? (isFirstEnding(run) ? position.score : null);
    const parts = {
      ...(score === null
        ? { headline: "" }
        : medalParts(summary?.marks ?? daily.marks, score, position.score)),
      ...(summary && { more, secondary: share }),
      primary: ranking,
    };
    // A member has nothing to press, so the group takes the place of the public ranking.
    if (summary?.standing)
      return { headline: "", ...parts, detail: summary.standing, primary: group, offer: nextGame };
    if (daily.group && !summary) return { ...parts, primary: group, offer: nextGame };
    if (summary?.isPosted) return { headline: "", ...parts, detail: summary.rank, offer: nextGame };
    if (summary ? summary.whyUnranked : run.practice || isAssisted(run))
      return { ...parts, offer: nextGame ?? { importance: 50, element: unranked } };
    if (nextGame && !post.form.contains(nextGame.element)) post.form.append(nextGame.element);
    // The problem takes the place of the detail, which keeps the ending to its words.
    const detail = post.problem() ? { headline: parts.headline ?? "", detail: post.problem() } : {};
    return { ...parts, ...detail, primary: post.button, offer: { importance: 100, element: post.form } };
  }

  /** @type {import("./post-form.js").Ask} */
  async function ask(options) {
    const [askedAt, request] = [Date.now(), ++requests];
    const response = await fetch(daily.summary, { ...options, headers: AS_PLAYER });
    const answer = await response.json();
    // An answer that was overtaken may be from before the score was posted.
    if (!response.ok || (request < requests && !options?.body)) return answer;
    summary = answer;
    more.innerHTML = answer.html;
    if (answer.whyUnranked && !answer.isPosted) more.append(create("p", "", answer.whyUnranked));
    share.onclick = () => shareResult(answer.text, share);
    post.suggest(answer.name);
    countDownToNext(more, askedAt);
    game.refresh();
    return answer;
  }

  function check() {
    if (game.replica !== replica || !game.run.over) return;
    if (game.saveState !== "saved") isWanted = true;
    else if (isWanted) {
      isWanted = false;
      ask().catch(() => {});
    }
  }

  game.on(check);
  for (const event of ["online", "visibilitychange"]) {
    addEventListener(event, () => {
      isWanted ||= !document.hidden;
      check();
    });
  }
  game.supplyEnding(describe);
  return (element) => {
    nextGame = { importance: 50, element };
    game.refresh();
  };
}
