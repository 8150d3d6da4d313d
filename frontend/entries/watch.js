/** A shared run: live while it is played, and a replay once it has ended or been left. */

import { RunHistory } from "../engine/coach/run-history.js";
import { buildEdition } from "../engine/rules/edition.js";
import { startBackgroundWork } from "../features/background.js";
import { followFeed } from "../features/feeds/index.js";
import { drawChart } from "../features/review/chart.js";
import { Replay } from "../features/review/replay.js";
import { find, setAttributes, setText } from "../lib/dom.js";
import { readJson } from "../lib/site.js";
import { ngettext } from "../lib/text/gettext.js";
import { goalWords } from "../lib/text/goal-words.js";

/** @import {Position} from "../engine/rules/position.js" */

const { rules, first, setup } = readJson("boot");
const edition = buildEdition(rules);
const view = find(".replay");
let shown = "";

/** @param {Position} position */
const historyOfOne = (position) => Object.assign(new RunHistory(edition, 0, []), { positions: [position] });

const replay = new Replay(view, edition, historyOfOne(first.position));
replay.onShow = (position) => {
  const place = find(".replay-place");
  if (view.hasAttribute("data-live"))
    setText(place, ngettext("%(count)s move", "%(count)s moves", position.placements));
  if (setup) setText(place, `${place.textContent} · ${goalWords(setup, position).progress}`);
};

/**
 * @param {RunHistory} runHistory
 * @param {number[]} [cracked] The server's word, which comes with a live position.
 */
function showHistory(runHistory, cracked) {
  setAttributes(view, { "data-live": Boolean(cracked) });
  runHistory.hasScore = !setup;
  replay.runHistory = runHistory;
  replay.cracked = cracked;
  drawChart(find(".timeline"), runHistory);
  replay.goTo(Infinity);
}

/** @param {{gone?: boolean, position: Position, live: boolean, seq: number, cracked?: number[]}} state */
async function show({ gone, position, live, seq, cracked = [] }) {
  const wanted = `${seq} ${live}`;
  if (gone) view.remove();
  if (gone || wanted === shown) return;
  shown = wanted;
  showHistory(historyOfOne(position), cracked);
  if (live) return;
  const log = await fetch("moves/")
    .then((response) => response.json())
    .catch(() => null);
  if (wanted !== shown || !view.isConnected) return;
  if (log) showHistory(new RunHistory(edition, log.seed, log.commands, log.setup));
  else shown = ""; // The next update asks again.
}

show(first);
followFeed(find("main").dataset.watchFeed ?? "", find("main"), ({ data }) => show(data));
startBackgroundWork();
