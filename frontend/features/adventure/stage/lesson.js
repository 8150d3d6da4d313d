/** A world's first stage teaches its thing with no text: it pulses, and a hand shows a move that uses it. */

import { drawCarried } from "../../../board/things/carried.js";
import { afterPaint } from "../../../lib/after-paint.js";
import { findAll, setAttributes } from "../../../lib/dom.js";
import { showDrag } from "../../../play/drag-picture.js";
import { aboutStage } from "../progress.js";
import { teachingMove, topicOf, usedBy } from "./teaching.js";

/** @import {Page} from "../../../play/types.js" */

/** The last move has its moment first, and a player who knows the next one is never interrupted. */
const PAUSE_MS = 700;
/** After this many moves, only one that uses the thing is shown. */
const LED_MOVES = 6;
const QUIET = ["status", "notice"];

/**
 * @param {Page} page
 * @param {boolean} isLearnt Whether the stage has been won before.
 */
export function mountLesson({ game, board, slots }, isLearnt) {
  const { id, world } = aboutStage(game);
  if (isLearnt || !world || world.stages[0] !== id) return;
  const { base, setup } = game.run;
  const topic = topicOf(base.things, Boolean(setup?.gem_percent));
  // After a reload, the gems tell that the player has got the idea.
  isLearnt = Boolean(game.position.things?.collected);
  let [waiting, hide] = [0, () => {}];

  function show() {
    const { edition, position, selection } = game;
    const isFree = !isLearnt && selection.held === null && game.can("place");
    const move = isFree ? teachingMove(edition, position, topic) : undefined;
    if (!move || (move.gaps > 0 && position.placements >= LED_MOVES)) return;
    const [slot, row, col] = move.placement;
    const piece = edition.pieces[position.hand[slot] ?? ""];
    const hideDrag = showDrag(slots[slot], piece, board.element, edition.size, { row, col });
    drawCarried(findAll(".first-drag").at(-1) ?? null, position.things?.carried[slot]);
    const pulsing = findAll(".square", board.element).filter((_, index) => move.squares.includes(index));
    for (const square of pulsing) setAttributes(square, { "data-taught": true });
    hide = () => {
      hide = () => {};
      hideDrag();
      for (const square of pulsing) setAttributes(square, { "data-taught": false });
    };
  }

  game.on((event) => {
    if (QUIET.includes(event.type)) return;
    const effects = event.type === "placed" && event.outcome.effects;
    if (effects) isLearnt ||= usedBy(topic, event.before, effects).length > 0;
    hide();
    clearTimeout(waiting);
    if (!isLearnt) waiting = setTimeout(show, PAUSE_MS);
  });
  afterPaint(() => {
    clearTimeout(waiting);
    hide();
    show();
  });
}
