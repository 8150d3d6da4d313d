/** What a challenge adds to its match: the friend's name, what they will see, and the challenge in return. */

import { create, find, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { AS_PLAYER, SITE_PATH } from "../../lib/site.js";
import { isolate, joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { verdictWords } from "../../lib/text/verdict-words.js";
import { addFigure } from "../../play/additions.js";
import { keeping } from "../../play/kept-extras.js";
import { backoff } from "../../sync/backoff.js";
import { challengeDetail, resultNow } from "./challenge-result.js";
import { joinDuel } from "./duel.js";
import { postFromEnding } from "./post.js";
import { createReport, willSeeWords } from "./report.js";

/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */
/** @import {EndingParts} from "../../play/types.js" */

/**
 * @typedef {object} Challenge
 * @property {string} name The friend's, or "".
 * @property {string} [notice] To be read before the first move.
 * @property {HTMLElement} [more]
 * @property {() => Placement[] | undefined} theirMoves For a match that began before the friend had played.
 * @property {(lead: number | undefined, again: HTMLElement) => EndingParts} parts In place of the match's own.
 */

const POST = { method: "POST", headers: AS_PLAYER };

/**
 * Makes the run's challenge link, once the server has its last move, and opens the panel that sends it.
 * @param {Game} game
 * @param {HTMLElement} button
 */
async function challengeBack(game, button) {
  const address = `${SITE_PATH}runs/${game.replica.id}/challenge/`;
  if ((await postFromEnding(game, button, address)) !== null) find(".ending-rest .share").click();
}

/**
 * Has the server remember a challenge, so that its run keeps the score to beat at any address. That waits until
 * the server has the run, as a look at the page must not make a player.
 * @param {Game} game
 * @param {string} address
 */
export function takeChallenge(game, address) {
  const { replica } = game;
  let isSent = false;
  function send(attempt = 0) {
    const again = () => setTimeout(send, backoff(attempt), attempt + 1);
    fetch(address, POST).then((response) => response.status >= 500 && again(), again);
  }
  function sendOnce() {
    if (isSent || !replica.owner) return;
    isSent = true;
    send();
  }
  game.on(sendOnce);
  sendOnce();
}

/**
 * @param {Game} game
 * @param {Extras} extras
 * @returns {Challenge}
 */
export function joinChallenge(game, { challenger = "", terms = {}, isOwnChallenge, duel, report }) {
  if (duel) return joinDuel(game, duel);
  const { replica } = game;
  const told = report && !isOwnChallenge ? createReport(game, challenger, report) : undefined;
  const [reply, quietReply] = [0, 1].map(() => {
    // Translators: A button that sends a challenge in return.
    const button = create("button", "", gettext("Challenge back"));
    button.onclick = () => challengeBack(game, button);
    return button;
  });
  quietReply.prepend(createIcon("share"));

  /** Another try may follow before the server is asked again. */
  function noteFirstResult() {
    if (terms.ownFirst || game.replica !== replica || !game.run.over || game.run.practice) return;
    terms = { ...terms, ownFirst: resultNow(game) };
    game.note(keeping({ ...game.extras, terms }));
  }
  game.on(noteFirstResult);
  noteFirstResult();

  return {
    name: challenger,
    notice: joinSentences([
      Boolean(told && report?.isShown) && willSeeWords(challenger),
      terms.hasOtherRules && gettext("This game’s rules differ from this site’s."),
    ]),
    more: told?.choice,
    theirMoves: () => undefined,
    parts(lead = 0, again) {
      if (isOwnChallenge) return { primary: again };
      const detail = challengeDetail(lead, resultNow(game), terms.ownFirst, terms.first ?? terms);
      const ways =
        lead < 0 ? { primary: again, secondary: quietReply } : { primary: reply, secondary: again };
      return { ...(detail && { detail }), ...ways, offer: told?.offer() };
    },
  };
}

/**
 * A game that is no match has only the score to beat.
 * @param {Game} game
 * @param {Extras} extras
 */
export function mount(game, extras) {
  const { target, challenger, terms } = extras;
  if (typeof target !== "number") return;
  // Translators: Over the score that a friend made. Very short.
  setText(find("dd", addFigure(game, "target", gettext("To beat"))), formatNumber(target));
  if (extras.isOwnChallenge || game.run.mode === "zen") return;
  const { more, parts } = joinChallenge(game, extras);
  const again = create("button", "", gettext("Try again"), { "data-action": "restart" });
  game.supplyEnding(() => {
    const lead = game.position.score - (terms?.first?.score ?? target);
    const headline = verdictWords(lead, challenger ? isolate(challenger) : gettext("Your friend"));
    return { headline, isWin: lead > 0, more, ...parts(lead, again) };
  });
}
