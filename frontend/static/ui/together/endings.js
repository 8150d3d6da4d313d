/** What a challenge and a race put into the ending. */

import { isAssisted } from "../../rules/run.js";
import { timeoutSignal } from "../../sync/timeout.js";
import { gettext } from "../../text/gettext.js";
import { create, find, setAttributes } from "../dom.js";
import { supplyEnding } from "../ending-parts.js";
import { createIcon } from "../icon.js";
import { SITE_PATH } from "../site.js";
import { beginWait } from "../toast.js";
import { challengeWords } from "./challenge-result.js";

/** @import {RacePlace} from "../../sync/types.js" */
/** @import {Game} from "../game.js" */

const PATIENCE_MS = 12_000;

/**
 * Makes the run's challenge link, once the server has its last move, and opens the panel that sends it.
 * @param {Game} game
 * @param {HTMLElement} button
 */
async function challengeBack(game, button) {
  if (button.hasAttribute("aria-busy")) return;
  const { client } = game;
  const { replica } = client;
  setAttributes(button, { "aria-busy": "true" });
  const endWait = beginWait(PATIENCE_MS, () => {});
  const signal = timeoutSignal(PATIENCE_MS);
  await Promise.race([
    client.untilTried(),
    new Promise((giveUp) => signal.addEventListener("abort", giveUp)),
  ]);
  const address = `${SITE_PATH}runs/${replica.id}/challenge/`;
  const response =
    replica.pending.length === 0 ? await fetch(address, { method: "POST", signal }).catch(() => null) : null;
  endWait();
  setAttributes(button, { "aria-busy": false });
  if (client.replica !== replica) return;
  if (response?.ok) find(".ending .share").click();
  else game.emit({ type: "said", text: gettext("That needs the server, which is out of reach.") });
}

/**
 * @param {Game} game
 * @param {number} target
 * @param {string} challenger
 */
export function supplyChallengeEnding(game, target, challenger) {
  const [reply, quietReply] = [0, 1].map(() => {
    // Translators: A button that sends a challenge in return.
    const button = create("button", "", gettext("Challenge back"));
    button.onclick = () => challengeBack(game, button);
    return button;
  });
  quietReply.prepend(createIcon("share"));
  const again = create("button", "", gettext("Try again"));
  setAttributes(again, { "data-action": "restart" });
  supplyEnding(game, () => {
    const { run, position } = game;
    const { score } = position;
    return {
      ...challengeWords({ score, target, challenger, isPractice: run.practice, isAssisted: isAssisted(run) }),
      ...(score < target ? { primary: again, secondary: quietReply } : { primary: reply }),
      isWin: score > target,
    };
  });
}

/**
 * @param {Game} game
 * @param {string} address The race's page.
 * @param {boolean} isOn
 * @returns {(place?: RacePlace) => void} Takes the server's latest word on the player's place.
 */
export function supplyRaceEnding(game, address, isOn) {
  const { replica } = game.client;
  const label = isOn ? gettext("Watch the race") : gettext("See the results");
  const primary = Object.assign(create("a", "button", label), { href: address });
  const waiting = {
    // Translators: No piece fits on the board.
    headline: gettext("Out of room"),
    detail: gettext("Your place shows when your last move reaches the server."),
  };
  /** @param {RacePlace} [place] */
  const show = (place) =>
    game.client.replica === replica &&
    supplyEnding(game, () => ({ ...(place ?? (isOn && waiting)), primary }));
  show();
  return show;
}
