/** Either side of the player's score: the rival with their board, and the gap with the hands that are left. */

import { HAND_SIZE } from "../../engine/rules/deal.js";
import { afterPaint } from "../../lib/after-paint.js";
import { create, EASE_OUT, find, setAttributes, setText, wantsMotion } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { addFigure } from "../../play/additions.js";
import { sightOf, squaresOf, wholeSight, withPieces } from "./course.js";
import { SmallBoard } from "./small-board.js";
import { handsLeftWords, leadWords, stoppedWords } from "./words.js";

/** @import {Game} from "../../play/game.js" */
/** @import {Side, Sight} from "./course.js" */
/** @import {Rival} from "./rivals.js" */

/** The rival answers once the player's own piece has been seen to land. */
const ANSWER_MS = 280;
/** News of the rival waits for the player's own callout, which it would wipe. */
const NEWS_MS = 900;

/**
 * @param {Game} game
 * @param {Rival} rival
 * @param {number} hands
 * @param {() => Side | undefined} sideOf The rival's game, which whoever goes first in a challenge lacks.
 */
export function mountScoreline(game, rival, hands, sideOf) {
  const { edition, replica } = game;
  const [board, score] = [new SmallBoard(edition), create("b", "rival-score")];
  const [gap, gapWords, left] = [create("b", "match-gap"), create("span", "unseen"), create("span")];
  const gapFigure = create("span");
  gap.append(gapFigure);
  setAttributes(gap, { "aria-hidden": "true", dir: "ltr" });
  const rivalStat = addFigure(game, "rival", rival.name);
  board.element.append(createIcon("close"));
  find("dd", rivalStat).append(board.element, rival.picture(), score);
  const standing = addFigure(game, "standing", gettext("Match"));
  find("dd", standing).append(gap, gapWords, left);

  /** @type {Sight | undefined} */
  let shown;
  let [timer, isStopTold] = [0, false];

  function look() {
    const side = sideOf();
    return side && (game.run.over ? wholeSight(side) : sightOf(edition, side, game.position));
  }

  const handsLeft = () => hands - Math.floor(game.position.placements / HAND_SIZE);

  /** @param {Sight} sight Whether the rival's last move is on show, and came before the match's last. */
  const hasStopped = ({ settled, isStuck }) =>
    settled.length === sideOf()?.moves.length &&
    settled.length < hands * HAND_SIZE &&
    (isStuck || game.position.placements > settled.length);

  /**
   * @param {Sight} before
   * @param {Sight} sight
   */
  function playMove(before, sight) {
    const landed = sight.moves.filter((move) => !before.moves.includes(move));
    const squares = landed.flatMap((move) => squaresOf(edition, move));
    const full = [...withPieces(edition, before.board, landed)];
    board.play(
      full.map((mark, at) => (sight.board[at] === "." ? mark : sight.board[at])).join(""),
      sight.board,
      squares,
    );
    if (!sight.settled.slice(before.settled.length).some(({ cleared }) => cleared.length > 0)) return;
    const hop = { transform: ["none", "translateY(-18%) rotate(-7deg)", "none"], easing: EASE_OUT };
    find(".match-face", rivalStat).animate(hop, { delay: 200, duration: 450 });
  }

  /** @param {boolean} isMove */
  function draw(isMove) {
    clearTimeout(timer);
    timer = 0;
    if (game.replica !== replica) return;
    const [before, sight] = [shown, look()];
    shown = sight;
    setText(left, handsLeftWords(handsLeft()));
    setAttributes(standing, { "data-last": handsLeft() === 1 });
    gap.hidden = !sight;
    if (!sight) return;
    const isAnimated = isMove && wantsMotion() && !game.run.over;
    if (isAnimated && before) playMove(before, sight);
    else board.show(sight.board);
    const lead = game.position.score - sight.score;
    const leader = lead > 0 ? "you" : lead < 0 ? "rival" : "level";
    if (isAnimated && leader !== gap.dataset.leader)
      gap.animate(
        { transform: ["rotateX(90deg)", "scale(1.15)", "none"] },
        { duration: 380, easing: EASE_OUT },
      );
    setAttributes(gap, { "data-leader": leader });
    setText(gapFigure, lead ? formatNumber(Math.abs(lead)) : "=");
    setText(gapWords, `${leadWords(lead)} `);
    setText(score, formatNumber(sight.score));
    setAttributes(rivalStat, { "data-stopped": hasStopped(sight) });
    if (isStopTold || !hasStopped(sight)) return;
    isStopTold = true;
    setTimeout(
      () => {
        if (game.replica === replica && !game.run.over)
          game.say(stoppedWords(sight, game.position.score - sight.score));
      },
      isMove ? NEWS_MS : 0,
    );
  }

  /** @param {Sight | undefined} sight Follows what the announcer has said of the player's own move. */
  function announce(sight) {
    const values = sight && { name: rival.name, score: formatNumber(sight.score) };
    const text = joinSentences([
      // Translators: Read out after a move: the rival's score.
      values ? gettext("%(name)s has %(score)s.", values) : "",
      sight ? leadWords(game.position.score - sight.score) : "",
      game.position.placements % HAND_SIZE === 0 && handsLeftWords(handsLeft()),
    ]);
    if (text && !game.run.over) find("#announcer").append(create("p", "", text));
  }

  /** @param {string} type */
  function follow(type) {
    if (game.replica !== replica || !["placed", "replaced", "status"].includes(type)) return;
    const sight = look();
    setAttributes(score, { "data-rival-score": sight?.score });
    if (type === "placed") {
      afterPaint(() => {
        announce(sight);
        // A quick player does not put the rival's answer off.
        if (timer || !wantsMotion() || game.run.over) draw(true);
        else timer = window.setTimeout(draw, ANSWER_MS, true);
      });
    } else if (type === "replaced" || (sight && !shown)) draw(false);
  }

  game.on(({ type }) => follow(type));
  follow("replaced");
}
