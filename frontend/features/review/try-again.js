/** The ways from a review back to a board: a puzzle with a goal, a practice copy of the game, and a study. */

import { planHand } from "../../engine/coach/coach.js";
import { retryIndex, retrySetup } from "../../engine/coach/retry.js";
import { solve } from "../../engine/solver/ask.js";
import { replaceAddress } from "../../lib/back.js";
import { find, setAttributes, setText } from "../../lib/dom.js";
import { AGAIN, puzzleAddress, wayOutSetup } from "../../lib/open-puzzle.js";
import { SITE_PATH } from "../../lib/site.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { studyAddress } from "../study/index.js";

/** @import {Client} from "../../sync/client.js" */
/** @import {Command} from "../../sync/types.js" */
/** @import {Replay} from "./replay.js" */

/** How long a new run waits for the server; after that the browser's own copy carries it. */
const SERVER_WAIT_MS = 2000;

/** @param {Promise<void>} stored */
const briefly = (stored) =>
  Promise.race([stored, new Promise((giveUp) => setTimeout(giveUp, SERVER_WAIT_MS))]);

const here = () => location.pathname + location.search;

/** @type {(replay: Replay) => string} The review's address at the move on show. */
const placeOf = ({ index }) => `${here()}#move-${index + 1}`;

/** @param {Replay} replay Goes to the move that the player left the review from, if they have come back. */
export function returnToPlace(replay) {
  const number = /^#move-(\d+)$/.exec(location.hash)?.[1];
  if (!number) return;
  replay.goTo(Number(number) - 1);
  replaceAddress(here());
}

/**
 * @param {Client} client
 * @param {Command[]} commands
 */
async function playOn(client, commands) {
  await briefly(client.fork(commands));
  location.assign(`${SITE_PATH}play/${client.replica.summary.edition}/`);
}

/**
 * @param {Client} client
 * @param {Replay} replay
 * @param {number} index
 */
async function tryAgain(client, replay, index) {
  const { replica, senders, store } = client;
  const { edition, runHistory } = replay;
  const back = placeOf(replay);
  const stage = runHistory.setup?.stage;
  // A stage's own address brings another deal.
  if (stage && replica.run.over) return location.assign(`${SITE_PATH}adventure/${stage.id}/`);
  if (runHistory.goal) return location.assign(`${SITE_PATH}runs/${replica.id}/${AGAIN}`);
  const setup = await retrySetup(edition, runHistory, index, {
    plan: (position) => planHand(replica, position),
    solve: (...task) => solve(edition.rules, ...task),
    fitSetup: (position) => wayOutSetup(edition, position),
  });
  client.startSetup(setup);
  const puzzle = client.replica;
  store.note(puzzle.id, { puzzle: { source: "own", back } });
  // Until the server has the run, its address answers 404.
  await briefly(
    senders.until(() => Boolean(senders.of(puzzle.id)?.isOpen || senders.of(puzzle.id)?.isFailing)),
  );
  // Where storage is blocked the run would not outlive this page, but a link holds the whole setup.
  const address = store.isDurable(puzzle)
    ? `${SITE_PATH}runs/${puzzle.id}/`
    : puzzleAddress(replica.summary.revision, edition.rules, setup);
  location.assign(address + AGAIN);
}

/**
 * @param {Client} client
 * @param {Replay} replay
 * @param {Command[]} log
 * @returns {() => void} To call whenever the replay shows something.
 */
export function mountTryAgain(client, replay, log) {
  const { runHistory } = replay;
  const { summary } = client.replica;
  const [again, onward] = [find("[data-try-again]"), find("[data-play-on]")];
  const start = () => retryIndex(runHistory, replay.index);
  let isLeaving = false;

  /** @param {() => Promise<void>} leave */
  const leaveBy = (leave) => () => {
    if (isLeaving) return;
    isLeaving = true;
    replaceAddress(placeOf(replay));
    // The client may now show another run, so a page brought back by the Back button must load again.
    addEventListener("pageshow", () => location.reload());
    leave().catch(() => {
      isLeaving = false;
      setText(find(".verdict p"), gettext("The coach could not be loaded."));
    });
  };
  again.onclick = leaveBy(() => tryAgain(client, replay, start() ?? 0));
  onward.onclick = leaveBy(() => playOn(client, log.slice(0, runHistory.seqs[replay.index])));
  onward.hidden = runHistory.goal !== null;
  const study = find("[data-study]");
  // The study board has no gems, ice or locks.
  study.hidden = runHistory.isStage;
  study.onclick = () => replaceAddress(placeOf(replay));

  return () => {
    const { variation } = replay;
    const shown = variation?.outcomes[variation.made - 1]?.position ?? runHistory.positions[replay.index];
    setAttributes(study, { href: studyAddress({ edition: replay.edition, summary }, shown) });
    const index = start();
    const label =
      index === null || index === replay.index
        ? gettext("Try again from here")
        : gettext("Try again from move %(number)s", { number: formatNumber(index + 1) });
    setText(again, runHistory.goal ? gettext("Try again") : label);
    setAttributes(again, { disabled: index === null });
    // A copy of the ending would be over before its first move.
    const isEnding = runHistory.isOver && replay.index === runHistory.placements.length;
    setAttributes(onward, { disabled: isEnding || replay.variation !== null });
  };
}
