/** What the game page adds for a challenge, a daily deal, a race or a run with watchers. */

import { showNextMedal, supplyDailyEnding } from "../features/daily/daily.js";
import { followFeed } from "../features/feeds/feed.js";
import { showPastRace, showRace } from "../features/race/racing.js";
import { showChallenge, takeChallenge } from "../features/share/challenge.js";
import { replaceAddress } from "../lib/back.js";
import { create, find, findAll, setAttributes } from "../lib/dom.js";
import { loadFile } from "../lib/load.js";
import { markSection } from "../lib/sections.js";
import { SITE_PATH } from "../lib/site.js";
import { gettext } from "../lib/text/gettext.js";
import { forThisRun } from "./additions.js";

export { untilRaceStarts } from "../features/race/room-start.js";

/** @import {Extras} from "../sync/types.js" */
/** @import {Game} from "./game.js" */

/** @param {Game} game */
function showWatchers(game) {
  if (findAll(".status [data-part]").length > 0) return;
  const count = forThisRun(game, create("span", "watchers"));
  setAttributes(count, { "data-part": "watchers" });
  find(".status .so-far").append(" ", count);
  followFeed(`${SITE_PATH}feed/watchers/${game.client.replica.id}/`, count, undefined, "");
}

/**
 * Says so once the day is over, whether the page was opened late or left open.
 * @param {Game} game
 * @param {Required<Extras>["nextDaily"]} next
 */
function offerNextDaily(game, { address, in: ms, news }) {
  const { replica } = game.client;
  // A sleeping phone stops timers and `performance.now`, but not its date.
  const due = Date.now() + ms;
  const check = () => {
    if (Date.now() < due) return;
    clearInterval(checking);
    // Translators: A link to the daily game of today.
    if (game.client.replica === replica) tell(game, news, address, gettext("Play today’s"));
  };
  const checking = setInterval(check, 1000);
  check();
}

/**
 * @param {Game} game
 * @param {string} text
 * @param {string} address
 * @param {string} label
 */
function tell(game, text, address, label) {
  game.emit({ type: "notice", notice: { kind: "onward", text, address, label } });
}

/**
 * @param {Game} game
 * @param {Extras} extras
 */
export async function showExtras(game, extras) {
  const { run, address, result, nextDaily, target, take, race, raceResult, isWatched } = extras;
  if (take) takeChallenge(game, take);
  await loadFile("play/extras.css");
  if (run !== game.client.replica.id) return;
  // A dated address is what brings the same run back when the page is reloaded after midnight.
  if (address) replaceAddress(address);
  if (result) markSection("[data-status]");
  if (result) supplyDailyEnding(game, result, extras.daily);
  if (extras.daily?.marks.length) showNextMedal(game, extras.daily.marks);
  if (target !== undefined) showChallenge(game, extras);
  if (race && address) showRace(game, address, race);
  if (raceResult) showPastRace(game, raceResult);
  if (nextDaily) offerNextDaily(game, nextDaily);
  if (raceResult && !game.run.over)
    tell(
      game,
      gettext("This race is over, so moves here no longer count in it."),
      raceResult,
      gettext("Results"),
    );
  if (isWatched) showWatchers(game);
}
