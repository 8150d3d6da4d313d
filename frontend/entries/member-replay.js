/** A member's daily game, up to its first ending. The page brings all its moves. */

import { RunHistory } from "../engine/coach/run-history.js";
import { buildEdition } from "../engine/rules/edition.js";
import { listenForRoomCall } from "../features/race/room-call.js";
import { drawChart } from "../features/review/chart.js";
import { Replay } from "../features/review/replay.js";
import { followPlayers } from "../features/switching/index.js";
import { find } from "../lib/dom.js";
import { readJson } from "../lib/site.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

const { rules, seed, commands } = readJson("boot");
const edition = buildEdition(rules);
const runHistory = new RunHistory(edition, seed, commands);
const replay = new Replay(find(".replay"), edition, runHistory);
drawChart(find(".timeline"), runHistory);
replay.goTo(Infinity);
sendWaitingMoves();
listenForRoomCall();
followPlayers();
