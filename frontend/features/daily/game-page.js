/** A daily game on the game page: the next medal while it is played, and the result at its ending. */

import { replaceAddress } from "../../lib/back.js";
import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { markSection } from "../../lib/sections.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { countDownToNext, shareResult } from "./daily-result.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {EndingParts} from "../../play/types.js" */
/** @import {Game} from "../../play/game.js" */

/** @typedef {{html: string, text: string, score: number, marks: number[]}} Summary */

/**
 * 0 for no medal, up to 3 for gold.
 * @param {number[]} marks
 * @param {number} score
 */
const medalsAt = (marks, score) => marks.filter((mark) => score >= mark).length;

/**
 * Takes the place of the best on the scoreboard.
 * @param {Game} game
 * @param {number[]} marks
 */
function showNextMedal(game, marks) {
  const { replica } = game;
  const stat = create("div", "next-medal");
  stat.append(create("dt"), create("dd"));
  find("[data-stat=best]").before(stat);
  const [bronze, silver, gold] = marks.map((mark) => formatNumber(mark));
  // Translators: Over the score that wins the medal. Very short.
  const labels = [gettext("For bronze"), gettext("For silver"), gettext("For gold"), gettext("Gold won")];
  const news = [
    gettext("Bronze at %(bronze)s, silver at %(silver)s, gold at %(gold)s.", { bronze, silver, gold }),
    gettext("Bronze! Silver is at %(silver)s.", { silver }),
    gettext("Silver! Gold is at %(gold)s.", { gold }),
    gettext("Gold!"),
  ];
  const draw = () => {
    const won = medalsAt(marks, game.position.score);
    setText(find("dt", stat), labels[won]);
    setText(find("dd", stat), [bronze, silver, gold, gold][won]);
    setAttributes(stat, { "data-lit": won === marks.length });
    return won;
  };
  draw();
  if (!game.run.started) game.say(news[0]);
  game.on((event) => {
    if (game.replica !== replica) return stat.remove();
    const won = draw();
    if (event.type === "placed" && won > medalsAt(marks, event.before.score))
      queueMicrotask(() => game.say(news[won]));
  });
}

/**
 * @param {number[]} marks
 * @param {number} score
 * @returns {EndingParts}
 */
function medalParts(marks, score) {
  const won = medalsAt(marks, score);
  const short = (marks[won] ?? score) - score;
  const [headline, detail] = [
    [
      gettext("No medal this time"),
      ngettext("%(count)s point short of bronze", "%(count)s points short of bronze", short),
    ],
    [
      gettext("Bronze medal"),
      ngettext("%(count)s point short of silver", "%(count)s points short of silver", short),
    ],
    [
      gettext("Silver medal"),
      ngettext("%(count)s point short of gold", "%(count)s points short of gold", short),
    ],
    [gettext("Gold medal"), ""],
  ][won];
  return { headline, detail, isWin: won === marks.length };
}

/**
 * The medal shows at once, with or without a network. The rest comes once the server has the last move.
 * @param {Game} game
 * @param {string} address The result's own page.
 * @param {Required<Extras>["daily"]} daily
 */
function supplyDailyEnding(game, address, daily) {
  const { replica } = game;
  const primary = create("a", "button", gettext("Your result"), { href: address });
  const [content, secondary] = [create("div", "daily-summary"), create("button")];
  secondary.append(createIcon("share"), create("span", "", gettext("Share")));
  setAttributes(secondary, { type: "button", "aria-live": "polite", "data-share-result": true });
  /** @type {Summary | undefined} */
  let summary;
  let isWanted = true;

  function describe() {
    const { run, position } = game;
    const parts = summary ? { primary, content, secondary } : { primary, content };
    // Only the first ending counts, and after an undo only the server knows which that was.
    const score = summary?.score ?? (run.undos + run.restarts === 0 ? position.score : null);
    const marks = summary?.marks ?? daily.marks;
    if (score === null || !marks.length) return parts;
    if (score === position.score) return { ...parts, ...medalParts(marks, score) };
    const detail = ngettext(
      "What counts is your score when the game first ended: %(count)s point.",
      "What counts is your score when the game first ended: %(count)s points.",
      score,
    );
    return { ...parts, headline: medalParts(marks, score).headline, detail };
  }

  async function ask(/** @type {string} */ source) {
    const askedAt = Date.now();
    const answer = /** @type {Summary} */ (await (await fetch(source)).json());
    if (game.replica !== replica) return;
    summary = answer;
    content.innerHTML = answer.html;
    secondary.onclick = () => shareResult(answer.text, secondary);
    game.supplyEnding(describe);
    countDownToNext(content, askedAt);
  }

  function check() {
    if (game.replica !== replica || !game.run.over) return;
    if (game.saveState !== "saved") isWanted = true;
    else if (isWanted) {
      isWanted = false;
      ask(daily.summary).catch(() => {});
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
}

/**
 * Says so once the day is over, whether the page was opened late or left open.
 * @param {Game} game
 * @param {Required<Extras>["nextDaily"]} next
 */
function offerNextDaily(game, { address, in: ms, news }) {
  const { replica } = game;
  // A sleeping phone stops timers and `performance.now`, but not its date.
  const due = Date.now() + ms;
  const check = () => {
    if (Date.now() < due) return;
    clearInterval(checking);
    // Translators: A link to the daily game of today.
    if (game.replica === replica) game.tell(news, address, gettext("Play today’s"));
  };
  const checking = setInterval(check, 1000);
  check();
}

/**
 * @param {Game} game
 * @param {Extras} extras
 */
export function mount(game, { address, result, daily, nextDaily }) {
  // A dated address is what brings the same run back when the page is reloaded after midnight.
  if (address) replaceAddress(address);
  if (!result || !daily) return;
  markSection("[data-status]");
  supplyDailyEnding(game, result, daily);
  if (daily.marks.length) showNextMedal(game, daily.marks);
  if (nextDaily) offerNextDaily(game, nextDaily);
}
