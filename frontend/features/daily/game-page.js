/** A daily game on the game page: the next medal while it is played, and the result at its ending. */

import { replaceAddress } from "../../lib/back.js";
import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { markSection } from "../../lib/sections.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { supplyDailyEnding } from "./ending.js";
import { medalsAt } from "./medal.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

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
    if (event.type === "placed" && !game.run.over && won > medalsAt(marks, event.before.score))
      queueMicrotask(() => game.say(news[won]));
  });
}

/**
 * Says so once the day is over, whether the page was opened late or left open. An ending has only a link.
 * @param {Game} game
 * @param {Required<Extras>["nextDaily"]} next
 * @param {(link: HTMLElement) => void} offerAtEnding
 */
function offerNextDaily(game, { address, in: ms, news }, offerAtEnding) {
  const { replica } = game;
  // A sleeping phone stops timers and `performance.now`, but not its date.
  const due = Date.now() + ms;
  const check = () => {
    if (Date.now() < due) return;
    clearInterval(checking);
    // Translators: A link to the daily game of today.
    const label = gettext("Play today’s");
    offerAtEnding(create("a", "button quiet", label, { href: address }));
    if (game.replica === replica && !game.run.over) game.tell(news, address, label);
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
  const offerAtEnding = supplyDailyEnding(game, result, daily);
  if (daily.marks.length) showNextMedal(game, daily.marks);
  if (nextDaily) offerNextDaily(game, nextDaily, offerAtEnding);
}
