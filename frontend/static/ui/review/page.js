/** Runs a review: asks first where that counts as a hint, then has the coach judge the run from its end. */

import { judgeHands } from "../../coach/coach.js";
import { Story } from "../../coach/story.js";
import { find, findAll, setAttributes, setText } from "../dom.js";
import { SITE_PATH } from "../site.js";
import { figure, MODE_NAMES, plural } from "../words.js";
import { drawChart } from "./chart.js";
import { mountCommentary } from "./commentary.js";
import { Replay } from "./replay.js";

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

/** @param {Client} client */
function nameRun({ replica }) {
  const { mode, position } = replica.run;
  const figures = `${plural(position.score, "point")} · ${figure(position.placements)} placed`;
  setText(find(".review-subject"), `${replica.edition.spec.title} · ${MODE_NAMES[mode]} · ${figures}`);
}

/**
 * Waits until the run ends, as it may in another tab, or the player accepts a hint.
 * @param {Client} client
 */
async function passGate(client) {
  const { replica } = client;
  for (const link of findAll("[data-resume]"))
    setAttributes(link, { href: `${SITE_PATH}runs/${replica.id}/` });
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
  // The client now shows the fork, so a page brought back by the Back button must start afresh.
  addEventListener("pageshow", () => location.reload());
  await Promise.race([client.fork(commands), new Promise((giveUp) => setTimeout(giveUp, FORK_WAIT_MS))]);
  location.assign(`${SITE_PATH}play/${client.replica.edition.id}/`);
}

/** @param {Client} client */
export async function mountReview(client) {
  const { replica } = client;
  nameRun(client);
  if (!replica.run.over) await passGate(client);
  showGate("loading");
  const log = await client.wholeLog(() => showGate("unreachable"));
  const story = new Story(replica.edition, replica.header.seed, log);
  nameRun(client);
  showGate("");
  const replay = new Replay(replica.edition, story);
  const commentary = mountCommentary(replay);
  const fork = () => tryAgain(client, log.slice(0, story.seqs[replay.index]));
  find("[data-try-again]").addEventListener("click", fork, { once: true });
  analyse(client, replay, commentary).catch(() =>
    setText(find(".analysis span"), "The coach could not be loaded."),
  );
}

/**
 * @param {Client} client
 * @param {Replay} replay
 * @param {() => void} onVerdicts
 */
async function analyse({ replica }, replay, onVerdicts) {
  const { story } = replay;
  const total = story.handCount;
  let drawnAt = -Infinity;
  // The last two hands decide where the review opens, so they are asked about alone.
  for (let [start, end] = [Math.max(0, total - 2), total]; end > 0; ) {
    const hands = Array.from({ length: end - start }, (_, index) => story.positionsOf(start + index));
    for (const [index, verdict] of (await judgeHands(replica, hands)).entries())
      story.verdicts[start + index] = verdict;
    if (end === total && !replay.isTouched) replay.show(story.decider?.index ?? replay.index);
    setAttributes(find(".analysis progress"), { max: total, value: total - start });
    setText(find(".analysis span"), `Analysed ${figure(total - start)} of ${plural(total, "hand")}`);
    setAttributes(find(".analysis"), { "data-done": start === 0 });
    if (start === 0 || performance.now() - drawnAt > REDRAW_MS) {
      drawChart(find(".timeline"), story);
      onVerdicts();
      drawnAt = performance.now();
    }
    [start, end] = [Math.max(0, start - HANDS_PER_QUESTION), start];
  }
}
