/** A daily game on the game page: the next medal while it is played, and the result at its ending. */

import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { supplyEnding } from "../../play/ending-parts.js";
import { countDownToNext, shareResult } from "./daily-result.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {EndingParts} from "../../play/ending-parts.js" */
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
export function showNextMedal(game, marks) {
  const { replica } = game.client;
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
  if (!game.run.started) game.emit({ type: "said", text: news[0] });
  game.on((event) => {
    if (game.client.replica !== replica) return stat.remove();
    const won = draw();
    if (event.type === "placed" && won > medalsAt(marks, event.before.score))
      queueMicrotask(() => game.emit({ type: "said", text: news[won] }));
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
 * @param {Extras["daily"]} daily Missing from what an earlier release kept with the run.
 */
export function supplyDailyEnding(game, address, daily) {
  const { client } = game;
  const { replica } = client;
  const primary = Object.assign(create("a", "button", gettext("Your result")), { href: address });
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
    const marks = summary?.marks ?? daily?.marks;
    if (score === null || !marks?.length) return parts;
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
    if (client.replica !== replica) return;
    summary = answer;
    content.innerHTML = answer.html;
    secondary.onclick = () => shareResult(answer.text, secondary);
    supplyEnding(game, describe);
    countDownToNext(content, askedAt);
  }

  function check() {
    if (!daily || client.replica !== replica || !game.run.over) return;
    if (client.saveState !== "saved") isWanted = true;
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
  supplyEnding(game, describe);
}
