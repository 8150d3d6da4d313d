/** How the page answers a move, beyond showing its result. It all loads with the first piece held. */

import { mountCombo } from "../../board/combo.js";
import { Effects } from "../../board/flourishes.js";
import { comboOf } from "../../board/moment.js";
import { afterPaint } from "../../lib/after-paint.js";
import { create, EASE_OUT, find } from "../../lib/dom.js";
import { isScored } from "../../lib/text/words.js";
import { Callouts } from "./callouts.js";
import { playAndVibrate } from "./senses.js";
import { mountSoundOffer } from "./sound-offer.js";

/** @import {Board} from "../../board/board.js" */
/** @import {Game, GameEvent} from "../game.js" */

export { playWelcome } from "./senses.js";

const JUMPS = ["opened", "undone", "restarted", "replaced", "paused"];

/**
 * @param {Game} game
 * @param {Board} board
 * @param {HTMLElement} stage
 * @returns {(event: GameEvent) => void} Answers one of the game's events, which the board already shows.
 */
export function mountReactions(game, board, stage) {
  // Its place among the tools is needed once a game has begun.
  document.querySelector("[data-newcomer]")?.remove();
  const effects = new Effects(board.element);
  const callouts = new Callouts(find(".game .message"), board.element);
  const showCombo = mountCombo(stage);
  const offerSound = mountSoundOffer(game, board.focus);
  /** A move that is taken back before its callout's frame gets none. */
  let jumps = 0;

  function drawCombo(isNews = false) {
    const { edition, position, run } = game;
    // On a stage a combo earns nothing.
    showCombo(run.over || position.things ? null : comboOf(edition, position, run.mode !== "zen"), isNews);
  }
  drawCombo();

  return (event) => {
    const { type } = event;
    playAndVibrate(event);
    if (type === "placed") {
      const [{ edition, run }, jumpsBefore] = [game, jumps];
      effects.play(edition, event.outcome);
      afterPaint(() => {
        drawCombo(true);
        if (jumps !== jumpsBefore || document.hidden) return;
        callouts.show(edition, event.outcome, event.moment, isScored(run));
        if (game.selection.held !== null) callouts.land();
        offerSound(event);
      });
    } else if (JUMPS.includes(type)) {
      jumps++;
      effects.stop();
      callouts.clear();
      drawCombo();
      offerSound(event);
    } else if (type === "held") {
      callouts.land();
      effects.hurry();
    } else if (type === "said" || type === "refused") callouts.clear();
  };
}

/** @param {HTMLElement} stat */
export function celebrateBest(stat) {
  const swell = { transform: ["none", "scale(1.25)", "none"], offset: [0, 0.3], easing: EASE_OUT };
  find("dd", stat).animate(swell, 800);
  for (const [index, left] of ["78%", "30%", "55%"].entries()) {
    const sparks = find("dt", stat).appendChild(create("b", "sparks"));
    sparks.style.left = left;
    const [turn, delay] = [index * 70, index * 170];
    const transform = [`scale(.2) rotate(${turn}deg)`, `rotate(${turn + 20}deg)`];
    const keyframes = { transform, opacity: [0, 1, 1, 0], easing: EASE_OUT };
    sparks.animate(keyframes, { duration: 900, delay, fill: "both" }).onfinish = () => sparks.remove();
  }
}
