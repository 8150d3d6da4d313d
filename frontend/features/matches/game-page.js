/** A match on the game page: it joins the rival, the figures beside the score and the ending. */

import { replaceAddress } from "../../lib/back.js";
import { SITE_PATH, storage } from "../../lib/site.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { tellUntilFirstMove } from "../../play/additions.js";
import { RunStore } from "../../sync/run-store.js";
import { loadChallenge } from "../share/index.js";
import { replay, scoreAfter } from "./course.js";
import { supplyMatchEnding } from "./ending.js";
import { matchGivenUpBy, questionBefore } from "./leaving.js";
import { describeRival } from "./rivals.js";
import { mountScoreline } from "./scoreline.js";
import { openingWords } from "./words.js";

/** @import {Game} from "../../play/game.js" */
/** @import {Kind} from "../../play/types.js" */
/** @import {Extras} from "../../sync/types.js" */
/** @import {Side} from "./course.js" */

/** @type {Pick<Kind, "question" | "isWon">} */
export const POLICY = {
  question: questionBefore,
  isWon({ edition, position, replica: { summary } }) {
    const moves = summary.match?.rival?.moves;
    return Boolean(moves && position.score > scoreAfter(replay(edition, summary.seed, moves), Infinity));
  },
};

/**
 * @param {Game} game
 * @param {string} challengeNotice
 */
function warnBeforeFirstMove(game, challengeNotice) {
  const other = matchGivenUpBy(new RunStore(storage), game.replica);
  const warning = other ? gettext("If you move here, your unfinished match counts as lost.") : "";
  const words = joinSentences([challengeNotice, warning]);
  // Translators: A link to the unfinished match.
  if (words)
    tellUntilFirstMove(game, words, other ? `${SITE_PATH}runs/${other.id}/` : "", gettext("Finish it"));
}

/**
 * @param {Game} game
 * @param {Extras} [extras]
 */
export async function mount(game, extras) {
  const { replica, edition } = game;
  const { seed, match } = replica.summary;
  if (!match) return;
  const who = match.rival ?? { kind: "friend" };
  const isChallenge = who.kind === "friend" && extras?.target !== undefined;
  const { joinChallenge } = isChallenge ? await loadChallenge() : {};
  if (game.replica !== replica) return;
  const challenge = extras && joinChallenge?.(game, extras);
  // A link that has not been taken up is known only by its own address.
  if (!extras?.take) replaceAddress(`${SITE_PATH}runs/${replica.id}/`);

  /** @type {Side | undefined} */
  let side;
  function sideOf() {
    const moves = match?.rival?.moves ?? challenge?.theirMoves();
    side ??= moves && replay(edition, seed, moves);
    return side;
  }

  const rival = describeRival(who, challenge?.name);
  mountScoreline(game, rival, match.hands, sideOf);
  supplyMatchEnding(game, rival, sideOf, challenge);
  if (game.run.started) return;
  game.say(openingWords(who.kind === "self" ? "" : rival.name, match.hands));
  warnBeforeFirstMove(game, challenge?.notice ?? "");
}
