/** Runs a review: asks first where that counts as a hint, then joins its parts. */

import { isRatedByPoints } from "../../engine/coach/accuracy.js";
import { RunHistory } from "../../engine/coach/run-history.js";
import { NotLoaded } from "../../engine/coach/thread.js";
import { create, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { goalWords } from "../../lib/text/goal-words.js";
import { gameTitle, MODE_NAMES } from "../../lib/text/words.js";
import { backoff } from "../../sync/backoff.js";
import { wholeLog } from "../../sync/whole-log.js";
import { analyseGame, analysePuzzle, showAccuracy } from "./analysis.js";
import { mountCommentary } from "./commentary.js";
import { Replay } from "./replay.js";
import { mountTryAgain, returnToPlace } from "./try-again.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Client} from "../../sync/client.js" */

/** @param {string} name The card to show in place of the review, or "" for the review itself. */
export function showGate(name) {
  for (const gate of findAll("[data-gate]")) gate.hidden = gate.dataset.gate !== name;
}

/**
 * @param {Client} client
 * @param {Position} [position] Where the reviewed try ended.
 */
function nameRun({ replica }, position = replica.run.position) {
  const { mode, setup } = replica.run;
  const points = ngettext("%(count)s point", "%(count)s points", position.score);
  const placed = ngettext("%(count)s move", "%(count)s moves", position.placements);
  const about = setup
    ? [setup.goal.kind === "gems" ? gettext("Adventure") : gettext("Puzzle"), goalWords(setup, position).goal]
    : [...(mode === "standard" ? [] : [MODE_NAMES[mode]]), ...(mode === "zen" ? [] : [points])];
  setText(find(".review-subject"), [gameTitle(replica), ...about, placed].join(" · "));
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
    const cost = replica.summary.match
      ? gettext("This match is under way. If you review it, a win no longer counts.")
      : gettext("This is your first try at the daily game. Its score could no longer be ranked.");
    find("[data-gate=unfinished] .choices").before(create("p", "", cost));
  }
  showGate(replica.run.mode === "pure" ? "no-hints" : "unfinished");
  await new Promise((proceed) => {
    find("[data-proceed]").onclick = proceed;
    client.onChange = () => replica.run.over && proceed(null);
  });
  if (!replica.run.over && !client.play("hint")) await passGate(client);
}

/**
 * Shows the parts of the chart's caption that hold for this run.
 * @param {Replay} replay
 * @param {boolean} isForPoints
 */
function explainChart({ edition, runHistory: { goal, hasScore } }, isForPoints) {
  const caption = find(".timeline figcaption");
  const keys = [
    hasScore ? "score" : "space",
    isForPoints ? "points" : "safety",
    !edition.rules.fair_deal && "danger",
  ];
  for (const part of findAll("[data-key-of]", caption))
    part.hidden = !keys.includes(part.dataset.keyOf ?? "");
  caption.hidden = goal !== null;
}

/** @param {() => Promise<void>} analyse Tried until the coach has loaded. */
async function keepAnalysing(analyse) {
  for (let failures = 0; ; failures++) {
    try {
      return await analyse();
    } catch (error) {
      setText(find(".analysis span"), gettext("The coach could not be loaded."));
      showAccuracy(null);
      if (!(error instanceof NotLoaded)) return;
      await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
    }
  }
}

/** @param {Client} client */
export async function mountReview(client) {
  const { replica } = client;
  // A try that a restart ended cannot be played on, so its review is no hint.
  const restart = Number(new URLSearchParams(location.search).get("before"));
  if (!restart) nameRun(client);
  // But No hints takes no advice on its pieces while a try is under way.
  const isWithheld = replica.run.mode === "pure" && replica.run.line.length > 0;
  if ((!restart || isWithheld) && !replica.run.over) await passGate(client);
  showGate("loading");
  const whole = await wholeLog(client, () => showGate("unreachable"));
  if (restart && whole[restart - 1]?.op !== "restart") return showGate("missing");
  const log = restart ? whole.slice(0, restart - 1) : whole;
  const { setup } = replica.run;
  const runHistory = new RunHistory(replica.edition, replica.summary.seed, log, setup);
  // The hand after a match's last is never played, so it does not matter whether it fits.
  if (runHistory.handCount > (replica.run.hands ?? Infinity)) runHistory.isOver = false;
  runHistory.hasScore = !runHistory.goal && replica.run.mode !== "zen";
  nameRun(client, runHistory.positions.at(-1));
  showGate("");
  const replay = new Replay(find(".replay"), replica.edition, runHistory);
  returnToPlace(replay);
  const isForPoints = runHistory.hasScore && isRatedByPoints(replica.edition, replica.run.mode);
  const onVerdicts = mountCommentary(replay, isForPoints, mountTryAgain(client, replay, log));
  find(".accuracy").hidden = false;
  explainChart(replay, isForPoints);
  keepAnalysing(() =>
    setup && runHistory.isPuzzle
      ? analysePuzzle(setup, replay, onVerdicts)
      : analyseGame(replica, runHistory, onVerdicts),
  );
}
