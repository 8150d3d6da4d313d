/** A member's daily game, up to its first ending. The page brings all its moves. */

import { RunHistory } from "../engine/coach/run-history.js";
import { buildEdition } from "../engine/rules/edition.js";
import { startBackgroundWork } from "../features/background.js";
import { drawChart } from "../features/review/chart.js";
import { Replay } from "../features/review/replay.js";
import { find } from "../lib/dom.js";
import { readJson } from "../lib/site.js";

const { rules, seed, commands } = readJson("boot");
const edition = buildEdition(rules);
const runHistory = new RunHistory(edition, seed, commands);
const replay = new Replay(find(".replay"), edition, runHistory);
drawChart(find(".timeline"), runHistory);
replay.goTo(Infinity);
startBackgroundWork();
