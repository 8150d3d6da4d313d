/** Runs a review: asks first where that counts as a hint, then has the coach judge the run from its end. */

import { judgeHands } from "../../coach/coach.js";
import { RunHistory } from "../../coach/run-history.js";
import { formatNumber, gettext, ngettext } from "../../text/gettext.js";
import { create, find, findAll, setAttributes, setText } from "../dom.js";
import { SITE_PATH } from "../site.js";
import { MODE_NAMES } from "../words.js";
import { drawChart } from "./chart.js";
import { mountCommentary } from "./commentary.js";
import { Replay } from "./replay.js";

/** @import {Position} from "../../rules/position.js" */
/** @import {Client} from "../../sync/client.js" */
/** @import {Command} from "../../sync/types.js" */

const HANDS_PER_QUESTION = 12;
const REDRAW_MS = 200;
/** How long Try again waits for the server; after that the browser's own copy carries the fork. */
const FORK_WAIT_MS = 2000;

/** @param {string} name The card to show in place of the review, or "" for the review itself. */
export function showGate(name) {
  for (const gate of findAll("[data-gate]")) gate.hidden = gate.dataset.gate !== name;
}

/**
 * @param {Client} client
 * @param {Position} [position] Where the reviewed try ended.
 */
function nameRun({ replica }, position = replica.run.position) {
  const { mode } = replica.run;
  const points = ngettext("%(count)s point", "%(count)s points", position.score);
  const placed = ngettext("%(count)s move", "%(count)s moves", position.placements);
  setText(
    find(".review-subject"),
    [replica.edition.spec.title, MODE_NAMES[mode], ...(mode === "zen" ? [] : [points]), placed].join(" · "),
  );
}

/**
 * Waits until the run ends, as it may in another tab, or the player accepts a hint.
 * @param {Client} client
 */
async function passGate(client) {
  const { replica } = client;
  for (const link of findAll("[data-resume]"))
    setAttributes(link, { href: `${SITE_PATH}runs/${replica.id}/` });
  if (replica.isPostable) {
    const cost = gettext("This is your first try at the daily game. Its score could no longer be posted.");
    find("[data-gate=unfinished] .choices").before(create("p", "", cost));
  }
  showGate(replica.run.mode === "pure" ? "no-hints" : "unfinished");
  await new Promise((proceed) => {
    find("[data-proceed]").onclick = proceed;
    client.onChange = () => replica.run.over && proceed(null);
  });
  if (!replica.run.over) client.play("hint");
}

/**
 * @param {Client} client
 * @param {Command[]} commands
 */
async function tryAgain(client, commands) {
  // The client now shows the fork, so a page brought back by the Back button must load again.
  addEventListener("pageshow", () => location.reload());
  await Promise.race([client.fork(commands), new Promise((giveUp) => setTimeout(giveUp, FORK_WAIT_MS))]);
  location.assign(`${SITE_PATH}play/${client.replica.edition.id}/`);
}

/** @param {Client} client */
export async function mountReview(client) {
  const { replica } = client;
  // A try that a restart ended cannot be played on, so its review is no hint.
  const restart = Number(new URLSearchParams(location.search).get("before"));
  if (!restart) nameRun(client);
  if (!restart && !replica.run.over) await passGate(client);
  showGate("loading");
  const whole = await client.wholeLog(() => showGate("unreachable"));
  if (restart && whole[restart - 1]?.op !== "restart") return showGate("missing");
  const log = restart ? whole.slice(0, restart - 1) : whole;
  const runHistory = new RunHistory(replica.edition, replica.summary.seed, log);
  nameRun(client, runHistory.positions.at(-1));
  showGate("");
  const replay = new Replay(find(".replay"), replica.edition, runHistory);
  const commentary = mountCommentary(replay);
  const fork = () => tryAgain(client, log.slice(0, runHistory.seqs[replay.index]));
  find("[data-try-again]").addEventListener("click", fork, { once: true });
  analyse(client, replay, commentary).catch(() =>
    setText(find(".analysis span"), gettext("The coach could not be loaded.")),
  );
}

/**
 * @param {Client} client
 * @param {Replay} replay
 * @param {() => void} onVerdicts
 */
async function analyse({ replica }, replay, onVerdicts) {
  const { runHistory } = replay;
  const total = runHistory.handCount;
  let drawnAt = -Infinity;
  // The last two hands decide where the review opens, so they are asked about alone.
  for (let [start, end] = [Math.max(0, total - 2), total]; end > 0; ) {
    const hands = Array.from({ length: end - start }, (_, index) => runHistory.positionsOf(start + index));
    for (const [index, verdict] of (await judgeHands(replica, hands)).entries())
      runHistory.verdicts[start + index] = verdict;
    if (end === total && !replay.isTouched) replay.show(runHistory.decider?.index ?? replay.index);
    setAttributes(find(".analysis progress"), { max: total, value: total - start });
    setText(
      find(".analysis span"),
      ngettext("Checked %(done)s of %(count)s hand", "Checked %(done)s of %(count)s hands", total, {
        done: formatNumber(total - start),
      }),
    );
    setAttributes(find(".analysis"), { "data-done": start === 0 });
    if (start === 0 || performance.now() - drawnAt > REDRAW_MS) {
      drawChart(find(".timeline"), runHistory);
      onVerdicts();
      drawnAt = performance.now();
    }
    [start, end] = [Math.max(0, start - HANDS_PER_QUESTION), start];
  }
}
