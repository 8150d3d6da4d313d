/** A score to beat on the game page: its figure, its ending, and the challenge in return. */

import { isAssisted } from "../../engine/rules/run.js";
import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { AS_PLAYER, SITE_PATH } from "../../lib/site.js";
import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { addFigure } from "../../play/additions.js";
import { keeping } from "../../play/kept-extras.js";
import { backoff } from "../../sync/backoff.js";
import { challengeWords, dareWords } from "./challenge-result.js";
import { mountDuel } from "./duel.js";
import { postFromEnding } from "./post.js";
import { createReport, willSeeWords } from "./report.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */
/** @import {Challenge} from "./challenge-result.js" */

const POST = { method: "POST", headers: AS_PLAYER };

const otherRules = () => gettext("This game’s rules differ from this site’s.");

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
 * @param {Game} game
 * @param {Extras} extras
 */
export function mount(game, { target = 0, challenger = "", terms = {}, isOwnChallenge, duel, report }) {
  if (target === null) {
    if (duel) mountDuel(game, duel);
    return;
  }
  const challenge = { target, challenger, terms: { ...terms } };
  showTarget(game, challenge);
  if (isOwnChallenge || game.run.mode === "zen") return;
  noteFirstResult(game, challenge);
  if (report?.isShown && !game.run.started)
    tellUntilFirstMove(game, joinSentences([willSeeWords(challenger), terms.hasOtherRules && otherRules()]));
  supplyResult(game, challenge, report && createReport(game, challenger, report));
}

/**
 * A notice lies over Undo and Hint, so this one does not wait to be dismissed.
 * @param {Game} game
 * @param {string} words
 */
function tellUntilFirstMove(game, words) {
  const { replica } = game;
  const notice = find(".notice");
  game.tell(words);
  game.on(() => {
    const hasPassed = game.replica !== replica || game.run.started;
    if (hasPassed && find("p", notice).textContent === words) notice.hidden = true;
  });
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
 * @param {Challenge} challenge
 */
function showTarget(game, challenge) {
  const { target, terms } = challenge;
  // Translators: Over the score that a friend made. Very short.
  const stat = addFigure(game, "target", gettext("To beat"));
  const score = formatNumber(target);
  setText(find("dd", stat), score);
  if (!game.run.started) game.say(dareWords(challenge));
  if (terms.hasOtherRules) game.tell(otherRules());
  const mark = () => setAttributes(stat, { "data-lit": game.position.score > target });
  mark();
  game.on((event) => {
    mark();
    const isPassing = event.type === "placed" && event.before.score <= target && game.position.score > target;
    if (isPassing && stat.isConnected && !game.run.over)
      queueMicrotask(() => game.say(gettext("You beat %(score)s!", { score })));
  });
}

/**
 * An undo or another try may follow before the server is asked again.
 * @param {Game} game
 * @param {Challenge} challenge
 */
function noteFirstResult(game, { terms }) {
  const { replica } = game;
  function note() {
    const { run, position } = game;
    if (terms.ownFirst || game.replica !== replica || !run.over || run.practice) return;
    terms.ownFirst = { score: position.score, isAssisted: isAssisted(run) };
    game.note(keeping({ ...game.extras, terms }));
  }
  game.on(note);
  note();
}

/**
 * @param {Game} game
 * @param {Challenge} challenge
 * @param {ReturnType<typeof createReport>} [report]
 */
function supplyResult(game, challenge, report) {
  const [reply, quietReply] = [0, 1].map(() => {
    // Translators: A button that sends a challenge in return.
    const button = create("button", "", gettext("Challenge back"));
    button.onclick = () => challengeBack(game, button);
    return button;
  });
  quietReply.prepend(createIcon("share"));
  const again = create("button", "", gettext("Try again"), { "data-action": "restart" });
  const [more, wholeStory] = [create("div"), create("p")];
  more.append(wholeStory, report?.choice ?? "");
  game.supplyEnding(() => {
    const { run, position } = game;
    const { score } = position;
    const own = { score, isPractice: run.practice, isAssisted: isAssisted(run) };
    const { story, ...words } = challengeWords({ ...challenge, ...own });
    setText(wholeStory, story);
    const ways = score < challenge.target ? { primary: again, secondary: quietReply } : { primary: reply };
    return { ...words, ...ways, more, offer: report?.offer() };
  });
}
