/** A match's ending: who won, where it turned, the rating, and the ways to play again. */

import { OPPONENTS } from "../../engine/opponents/roster.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { create, find, setAttributes } from "../../lib/dom.js";
import { AS_PLAYER, SITE_PATH } from "../../lib/site.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { verdictWords } from "../../lib/text/verdict-words.js";
import { keeping } from "../../play/kept-extras.js";
import { rematchOf } from "../../sync/matches.js";
import { handByHand, turningFigure } from "./both-boards.js";
import { replay, scoreAfter, turningPoint } from "./course.js";
import { describeRival } from "./rivals.js";
import { matchAgainst } from "./starting.js";
import { ratingWords } from "./words.js";

/** @import {Game} from "../../play/game.js" */
/** @import {EndingParts} from "../../play/types.js" */
/** @import {Challenge} from "../share/challenge.js" */
/** @import {Side} from "./course.js" */
/** @import {Rival} from "./rivals.js" */
/** @typedef {{before: number | null, after: number, change: number, counted: boolean, next: string}} Rating */

/** Above the offer of a key, which can wait for another ending. */
const NEXT_OPPONENT_IMPORTANCE = 70;

/** @param {string} [id] */
const rankOf = (id) => OPPONENTS.findIndex((each) => each.id === id);

/**
 * @param {Game} game
 * @param {HTMLElement} button
 * @param {string} id
 */
async function playComputer(game, button, id) {
  const { replica, edition } = game;
  if (button.hasAttribute("aria-busy")) return;
  setAttributes(button, { "aria-busy": "true" });
  const next = await matchAgainst({ revision: replica.summary.revision, rules: edition.rules }, id).catch(
    () => null,
  );
  setAttributes(button, { "aria-busy": false });
  if (game.replica !== replica) return;
  if (next) game.open(next);
  else game.say(gettext("Your opponent could not be loaded."));
}

/** @param {Game} game A computer plays new pieces. A recording has only the one deal. */
function rematchButton(game) {
  const button = create("button", "", pgettext("challenge", "Rematch"));
  button.onclick = () => {
    const { replica, extras } = game;
    const id = replica.summary.match?.rival?.id;
    if (id && rankOf(id) >= 0) return playComputer(game, button, id);
    return game.open(rematchOf(replica), extras && keeping(extras));
  };
  return button;
}

/**
 * @param {Game} game
 * @param {string} id
 */
function nextOpponentButton(game, id) {
  const { name, picture } = describeRival({ kind: "computer", id });
  // Translators: A button that starts a match against a stronger computer opponent.
  const button = create("button", "quiet next-opponent", gettext("Next: %(name)s", { name }));
  button.prepend(picture());
  button.onclick = () => playComputer(game, button, id);
  return button;
}

/**
 * Only the server works out ratings, so this asks once it has the last move.
 * @param {Game} game
 * @param {(rating: Rating) => void} take
 */
function followRating(game, take) {
  const { replica } = game;
  let isWanted = true;
  async function check() {
    if (!isWanted || game.replica !== replica || !game.run.over || game.saveState !== "saved") return;
    isWanted = false;
    try {
      const response = await fetch(`${SITE_PATH}runs/${replica.id}/rating/`, { headers: AS_PLAYER });
      if (response.ok) take(await response.json());
      else isWanted = response.status >= 500;
    } catch {
      isWanted = true;
    }
  }
  game.on(check);
  addEventListener("online", check);
  check();
}

/**
 * @param {Game} game
 * @param {Rival} rival
 * @param {() => Side | undefined} sideOf
 * @param {Challenge} [challenge] It has the last word on the parts.
 */
export function supplyMatchEnding(game, rival, sideOf, challenge) {
  const { edition, replica } = game;
  const { seed, match, practice } = replica.summary;
  const rank = rankOf(match?.rival?.id);
  const isRated = rank >= 0 && !practice;
  const rematch = rematchButton(game);
  const [more, hands] = [create("div"), create("div")];
  more.append(hands, challenge?.more ?? "");
  /** @type {Rating | undefined} */
  let rating;
  /** @type {{of?: unknown, figure: HTMLElement, detail?: string}} A conflict with another tab can change the moves. */
  let drawn = { figure: create("div") };
  /** @type {Record<string, HTMLElement>} */
  const nextButtons = {};

  function nextOpponent() {
    const id = OPPONENTS[Math.max(rank + 1, rankOf(rating?.next))]?.id;
    if (rank < 0 || !id) return undefined;
    nextButtons[id] ??= nextOpponentButton(game, id);
    return { importance: NEXT_OPPONENT_IMPORTANCE, element: nextButtons[id] };
  }

  /** @returns {EndingParts} */
  function describe() {
    const { run, position } = game;
    const theirs = sideOf();
    const isAllPlayed = position.placements === HAND_SIZE * (match?.hands ?? 0);
    setAttributes(find("[data-extra=standing]"), { "data-all-played": isAllPlayed });
    if (!theirs) return { more, figure: drawn.figure, ...challenge?.parts(undefined, rematch) };
    if (drawn.of !== replica.next.prev) {
      const played = { edition, own: replay(edition, seed, run.line), theirs, rival };
      const turn = turningPoint(played.own, theirs);
      // The figure may say so already.
      const isStuckUnsaid =
        !isAllPlayed && !(turn.why === "stuck" && position.score < scoreAfter(theirs, Infinity));
      const detail = isStuckUnsaid ? gettext("You are out of room.") : "";
      drawn = { of: replica.next.prev, figure: turningFigure(played, turn), detail };
      hands.replaceChildren(handByHand(played));
    }
    const lead = position.score - scoreAfter(theirs, Infinity);
    return {
      headline: verdictWords(lead, rival.name),
      // The rating's line is kept for it, so that nothing moves when it comes.
      detail: rating ? ratingWords(rating) : drawn.detail || (isRated ? "\u00a0" : ""),
      isWin: lead > 0,
      figure: drawn.figure,
      primary: rematch,
      offer: lead > 0 ? nextOpponent() : undefined,
      more,
      ...challenge?.parts(lead, rematch),
    };
  }

  if (isRated)
    followRating(game, (answer) => {
      rating = answer;
      game.refresh();
    });
  game.supplyEnding(describe);
}
