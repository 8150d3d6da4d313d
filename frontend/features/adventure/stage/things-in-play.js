/** Keeps the things true on the board and in the tray, and plays their moments. */

import { drawCarried } from "../../../board/things/carried.js";
import { mountForecast } from "../../../board/things/forecast.js";
import { GEM_FLIGHT_MS, GEM_GAP_MS, Moments, momentsOf } from "../../../board/things/moments.js";
import { crackedAfter, mountThings, NAMED_WITH, thingsIn } from "../../../board/things/squares.js";
import { place } from "../../../engine/rules/position.js";
import { afterPaint } from "../../../lib/after-paint.js";
import { EASE_OUT, findAll, wantsMotion } from "../../../lib/dom.js";
import { heldForecast } from "./words.js";

/** @import {Game, GameEvent, Placed} from "../../../play/game.js" */
/** @import {Page} from "../../../play/types.js" */

const JUMPS = ["opened", "undone", "restarted", "replaced", "paused"];

/** @param {Game} game */
function crackedNow({ edition, run: { base, line, cursor, seed, setup } }) {
  const positions = [base];
  for (const placement of base.things?.ice.length ? line.slice(0, cursor) : []) {
    const outcome = place(edition, seed, positions[positions.length - 1], placement, setup);
    if (outcome) positions.push(outcome.position);
  }
  return crackedAfter(positions);
}

/**
 * The picture builds itself, from the ground up.
 * @param {HTMLElement} grid
 * @param {number} size
 */
function buildUp(grid, size) {
  for (const square of findAll(".square[data-filled]", grid)) {
    const delay = (size - Number(square.dataset.row)) * 40 + Number(square.dataset.col) * 12;
    const keyframes = { transform: ["scale(.6)", "scale(1.12)", "none"] };
    square.animate(keyframes, { duration: 320, delay, easing: EASE_OUT, fill: "backwards" });
  }
}

/**
 * @param {Page} page
 * @param {HTMLElement} counter Where collected gems go.
 */
export function mountThingsInPlay({ game, board, slots }, counter) {
  const grid = board.element;
  const [drawThings, drawForecast, moments] = [mountThings(grid), mountForecast(grid), new Moments(grid)];
  /** @type {number[]} */
  let cracked = [];
  let jumps = 0;
  /** @type {(string | undefined)[]} The slots' names as last given here. The tray writes its own at each event. */
  const named = [];

  function drawTray() {
    const { carried = [] } = game.position.things ?? {};
    for (const [index, slot] of slots.entries()) {
      drawCarried(slot, carried[index]);
      if (typeof carried[index] !== "number" || slot.getAttribute("aria-label") === named[index]) continue;
      named[index] = NAMED_WITH.gem(slot.getAttribute("aria-label") ?? "");
      slot.setAttribute("aria-label", named[index]);
    }
    const { held, isDragging } = game.selection;
    if (isDragging && held !== null) drawCarried(findAll(".floating").at(-1) ?? null, carried[held]);
  }

  function draw() {
    drawThings(thingsIn(game.position, cracked));
    drawForecast(heldForecast(game));
    drawTray();
  }

  /** In squares from the board's corner. An ending has no counter. */
  function counterSpot() {
    const [from, to] = [grid.getBoundingClientRect(), counter.getBoundingClientRect()];
    const unit = from.width / game.edition.size;
    if (game.run.over) return undefined;
    return {
      row: (to.y + to.height / 2 - from.y) / unit - 0.5,
      col: (to.x + to.width / 2 - from.x) / unit - 0.5,
    };
  }

  /** @param {Placed} event */
  function react({ outcome: { effects }, before }) {
    if (!effects?.emptied.length || document.hidden || !wantsMotion()) return;
    moments.play(momentsOf(game.edition.size, before, effects, counterSpot()));
    for (const order of effects.gems.keys())
      counter.animate(
        { transform: ["scale(1.45)", "none"] },
        { delay: GEM_FLIGHT_MS + order * GEM_GAP_MS, duration: 260, easing: EASE_OUT },
      );
  }

  /** @param {Placed} event */
  function followMove(event) {
    const [{ effects, dealt }, jumpsBefore] = [event.outcome, jumps];
    cracked = [...cracked, ...(effects?.cracked ?? [])].filter(
      (square) => !effects?.emptied.includes(square),
    );
    // Nothing is added to the frame that answers the move.
    afterPaint(() => {
      draw();
      if (jumps === jumpsBefore) react(event);
      // The tray draws a new hand a frame later still.
      if (dealt.length > 0) afterPaint(drawTray);
    });
  }

  /** @param {GameEvent} event */
  function follow(event) {
    if (event.type === "placed") return followMove(event);
    if (event.type === "status") return;
    if (event.type === "held") moments.hurry();
    if (JUMPS.includes(event.type)) {
      jumps++;
      moments.stop();
      cracked = crackedNow(game);
    }
    draw();
    if (event.type === "opened" && !game.run.started && wantsMotion()) buildUp(grid, game.edition.size);
  }

  game.on(follow);
  follow({ type: "opened" });
}
