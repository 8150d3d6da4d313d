/** Picking a piece up with a pointer. Events only store a position; one frame callback draws it. */

import { draggedTo, FORGIVENESS } from "../../board/aim.js";
import { drawPiece } from "../../board/pieces.js";
import { afterPaint } from "../../lib/after-paint.js";
import { create, EASE_OUT, find, wantsMotion } from "../../lib/dom.js";

/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../game.js" */

/**
 * @typedef {object} Press
 * @property {number} slot
 * @property {PointerEvent} first
 * @property {PointerEvent} latest
 * @property {boolean} wasHeld
 * @property {HTMLElement} [floating] The piece under the pointer, once the press has become a drag.
 * @property {number} [frame]
 */

/** A press that stays within this many pixels is a tap. */
const SLOP = { mouse: 4, touch: 10 };
const FINGER_GAP = 36;
/** Fingers cannot get closer than this to the edge of the screen. */
const SCREEN_MARGIN = 14;

/**
 * @param {Game} game
 * @param {Board} board
 * @param {HTMLElement[]} slots
 */
export function mountDrag(game, board, slots) {
  const { selection } = game;
  /** @type {Press | null} */
  let press = null;
  let isClickHandled = false;

  /** @param {Press} current */
  function draw(current) {
    const { edition, position } = game;
    const { piece } = selection;
    current.frame = undefined;
    if (!piece) return;
    const box = board.element.getBoundingClientRect();
    const unit = box.width / edition.size;
    // On a short screen the gap shrinks, so that a finger can set a piece squarely on the bottom row.
    const gap = Math.max(4, Math.min(FINGER_GAP, innerHeight - box.bottom + unit / 5 - SCREEN_MARGIN));
    const lift = current.first.pointerType === "touch" ? gap + (piece.height * unit) / 2 : 0;
    const [x, y] = [current.latest.clientX, current.latest.clientY - lift];
    // Measured before anything changes, so that the page is laid out once in this frame.
    const growing = current.floating ? null : growth(slots[current.slot], x, y, unit);
    current.floating ??= document.body.appendChild(create("div", "floating"));
    Object.assign(current.floating.style, { fontSize: `${unit}px`, transform: `translate(${x}px,${y}px)` });
    if (growing) current.floating.appendChild(drawPiece(piece)).animate(growing, motion(120));
    const spot = draggedTo(edition, position.board, piece, {
      row: (y - box.top) / unit,
      col: (x - box.left) / unit,
    });
    // A tall piece floats over the board even from the tray, where a finger means to put it back.
    const isPutBack = lift > 0 && current.latest.clientY - gap > box.bottom + FORGIVENESS * unit;
    selection.aim(isPutBack ? null : spot, Boolean(growing));
  }

  /** @param {boolean} isReturning Whether the piece goes back to its slot. */
  function end(isReturning) {
    if (!press) return;
    const { floating, slot, frame } = press;
    press = null;
    cancelAnimationFrame(frame ?? 0);
    if (floating && isReturning) flyBack(floating, slots[slot]);
    else if (floating) {
      // Removing it now would lay the page out in the frame that answers the move.
      floating.style.opacity = "0";
      afterPaint(() => floating.remove());
    }
  }

  function cancel() {
    if (press) selection.release();
  }

  for (const [slot, element] of slots.entries()) {
    element.addEventListener("pointerdown", (event) => {
      isClickHandled = true;
      const wasHeld = selection.held === slot;
      if (press || event.button !== 0 || !selection.hold(slot, wasHeld ? selection.spot : null)) return;
      press = { slot, first: event, latest: event, wasHeld };
      element.setPointerCapture(event.pointerId);
    });
    // The slot would take the focus, and Enter would then press it again instead of placing.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("click", (event) => {
      // Keys and screen readers click without a pointer.
      if ((event.detail === 0 || !isClickHandled) && !press && selection.hold(slot)) board.focus();
      isClickHandled = false;
    });
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press?.first.pointerId) return null;
    const { first } = press;
    press.latest = event;
    const travel = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    selection.isDragging ||= travel > (first.pointerType === "mouse" ? SLOP.mouse : SLOP.touch);
    return press;
  }

  addEventListener("pointermove", (event) => {
    const current = follow(event);
    if (current && selection.isDragging) current.frame ??= requestAnimationFrame(() => draw(current));
  });
  addEventListener("pointerup", (event) => {
    const previous = press?.latest;
    const current = follow(event);
    if (!current) return;
    // First, because focusing after the move would lay the page out an extra time.
    board.focus();
    if (selection.isDragging) {
      const hasMoved = event.clientX !== previous?.clientX || event.clientY !== previous.clientY;
      cancelAnimationFrame(current.frame ?? 0);
      if (hasMoved || current.frame !== undefined) draw(current);
      if (!selection.place()) selection.release();
    } else if (current.wasHeld) selection.release();
    else {
      end(false);
      selection.aim(selection.restingSpot(current.slot));
    }
  });
  addEventListener("pointercancel", (event) => event.pointerId === press?.first.pointerId && cancel());
  for (const type of ["blur", "orientationchange"]) addEventListener(type, cancel);
  document.addEventListener("visibilitychange", cancel);
  matchMedia("(orientation: portrait)").addEventListener("change", cancel);

  // While one finger drags, another can press nothing, scroll nothing and open no menu.
  for (const type of ["click", "touchstart", "touchmove", "contextmenu"]) {
    /** @param {Event} event */
    const swallow = (event) => {
      if (!press || !event.cancelable || (event instanceof MouseEvent && type === "click" && !event.detail))
        return;
      event.preventDefault();
      event.stopPropagation();
    };
    find(".game").addEventListener(type, swallow, { capture: true, passive: false });
  }

  game.on(({ type }) => {
    if (type === "held" || selection.held !== press?.slot) end(type === "released" || type === "paused");
  });
}

/** @param {number} duration */
const motion = (duration) => ({ duration: wantsMotion() ? duration : 0, easing: EASE_OUT });

/**
 * Keyframes that take a piece from how it lies in its slot to full size at a point.
 * @param {HTMLElement} slot
 * @param {number} x
 * @param {number} y
 * @param {number} unit
 */
function growth(slot, x, y, unit) {
  const resting = slot.firstElementChild ?? slot;
  const box = resting.getBoundingClientRect();
  const scale = Number.parseFloat(getComputedStyle(resting).fontSize) / unit;
  const [dx, dy] = [box.left + box.width / 2 - x, box.top + box.height / 2 - y];
  return { transform: [`translate(${dx}px,${dy}px) scale(${scale})`, "none"] };
}

/**
 * @param {HTMLElement} floating
 * @param {HTMLElement} slot
 */
function flyBack(floating, slot) {
  const { x, y } = floating.getBoundingClientRect();
  const { transform } = growth(slot, x, y, Number.parseFloat(floating.style.fontSize));
  const flight = floating.firstElementChild?.animate({ transform: transform.reverse() }, motion(160));
  slot.firstElementChild?.animate({ opacity: [0, 0] }, motion(160));
  if (flight) flight.onfinish = flight.oncancel = () => floating.remove();
}
