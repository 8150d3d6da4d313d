/** The board: painted by finger, mouse, keys or a screen reader, with the coach's advice drawn over it. */

import { clamp } from "../../board/aim.js";
import { createBoard } from "../../board/board.js";
import { mountGems } from "../../board/gems.js";
import { previewOf } from "../../board/grid.js";
import { drawMark, drawOutlines } from "../../board/outlines.js";
import { paintAt, painted } from "../../engine/study/study.js";
import { find, setAttributes } from "../../lib/dom.js";

/** @import {Spot} from "../../engine/rules/board.js" */
/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Paint} from "../../engine/study/study.js" */
/** @import {Editor} from "./page.js" */
/** @typedef {{placements?: Placement[], marked?: number[]}} Advice */

/** @type {Record<string, [down: number, right: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -99],
  End: [0, 99],
};
/** @type {Record<string, Paint>} A board can be typed in as its address writes it. */
const TYPED = { x: "filled", ".": "empty" };
/** A click this soon after a stroke is the same gesture. A screen reader's may come with no stroke. */
const SAME_GESTURE_MS = 500;

/** @type {(from: Spot, to: Spot) => Spot[]} A quick finger is seen only now and then. */
function squaresBetween(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: Math.round(from.row + ((to.row - from.row) * step) / steps),
    col: Math.round(from.col + ((to.col - from.col) * step) / steps),
  }));
}

/** @param {Editor} editor */
export function mountPainting(editor) {
  const [stage, brush] = [find(".study .stage"), find("[data-gems]")];
  const board = createBoard(stage, { edition: editor.study().edition });
  const { element } = board;
  const drawGems = mountGems(element);
  let cursor = { row: 0, col: 0 };
  /** @type {Advice} */
  let advice = {};
  /** @type {{pointer: number, paint: Paint} | null} */
  let stroke = null;
  let strokeEnded = -Infinity;
  let [isGemBrush, goal] = [false, ""];

  const indexOf = (/** @type {Spot} */ { row, col }) => row * editor.study().edition.size + col;

  /** @type {(spots: Spot[], paint: Paint) => ReturnType<Editor["study"]>} */
  function paintedAt(spots, paint) {
    const study = editor.study();
    const squares = spots.map(indexOf);
    // Filling leaves gems alone, and taking gems off fills nothing.
    const isTouched = (/** @type {number} */ square) =>
      paint !== "filled" || paintAt(study, square) === (isGemBrush ? "gem" : "empty");
    return painted(study, squares.filter(isTouched), paint);
  }

  /** @type {(spot: Spot) => Paint} The opposite of what is there. */
  function paintFor(spot) {
    const present = paintAt(editor.study(), indexOf(spot));
    if (isGemBrush) return present === "gem" ? "filled" : "gem";
    return present === "empty" ? "filled" : "empty";
  }

  /** @type {(row: number, col: number) => Spot} */
  function within(row, col) {
    const last = editor.study().edition.size - 1;
    return { row: clamp(row, last), col: clamp(col, last) };
  }

  /** @param {PointerEvent} event */
  function spotAt({ clientX, clientY }) {
    const { left, top, width } = element.getBoundingClientRect();
    const pitch = width / editor.study().edition.size;
    return within(Math.floor((clientY - top) / pitch), Math.floor((clientX - left) / pitch));
  }

  function show() {
    const { edition, board: squares, pieces, gems } = editor.study();
    const { placements = [], marked = [] } = advice;
    const [slot, row, col] = placements[0] ?? [-1, 0, 0];
    const first = edition.pieces[pieces[slot] ?? ""];
    cursor = within(cursor.row, cursor.col);
    board.setEdition(edition);
    board.show(squares, {
      explored: cursor,
      preview: first ? previewOf(edition, squares, first, { row, col }) : null,
    });
    drawGems(gems);
    drawMark(stage, edition, marked);
    drawOutlines(stage, edition, pieces, placements);
    setAttributes(brush, { hidden: goal !== "collect", "aria-pressed": `${isGemBrush}` });
  }

  element.addEventListener("pointerdown", (event) => {
    if (stroke || event.button !== 0) return;
    cursor = spotAt(event);
    stroke = { pointer: event.pointerId, paint: paintFor(cursor) };
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    setAttributes(stage, { "data-pointing": true });
    editor.sketch(paintedAt([cursor], stroke.paint));
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.pointer) return;
    const [from, to] = [cursor, spotAt(event)];
    cursor = to;
    if (indexOf(from) !== indexOf(to)) editor.sketch(paintedAt(squaresBetween(from, to), stroke.paint));
  });
  // Chromium would take a quick stroke for a fling, and the next tap as only stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(ending, (event) => {
      if (event.pointerId !== stroke?.pointer) return;
      [stroke, strokeEnded] = [null, event.timeStamp];
      editor.edit(editor.study());
    });
  element.addEventListener("click", (event) => {
    if (event.timeStamp - strokeEnded < SAME_GESTURE_MS) return;
    const square = event.target instanceof Element && event.target.closest(".square");
    if (square instanceof HTMLElement)
      cursor = within(Number(square.dataset.row), Number(square.dataset.col));
    editor.edit(paintedAt([cursor], paintFor(cursor)));
  });
  element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || stroke) return;
    const [from, study, typed] = [cursor, editor.study(), TYPED[event.key.toLowerCase()]];
    if (event.key in STEPS) {
      const [down, right] = STEPS[event.key];
      cursor = within(from.row + down, from.col + right);
      const squares = squaresBetween(from, cursor).map(indexOf);
      if (event.shiftKey) editor.edit(painted(study, squares, paintAt(study, indexOf(from))));
      else show();
    } else if (typed) {
      const next = (indexOf(from) + 1) % study.board.length;
      cursor = within(Math.floor(next / study.edition.size), next % study.edition.size);
      editor.edit(painted(study, [indexOf(from)], typed));
    } else if (event.key === " " || event.key === "Enter") editor.edit(paintedAt([from], paintFor(from)));
    else return;
    event.preventDefault();
  });
  addEventListener("keydown", () => setAttributes(stage, { "data-pointing": false }));
  brush.onclick = () => {
    isGemBrush = !isGemBrush;
    show();
  };

  return {
    /** Shows the study, with no advice. */
    draw() {
      const study = editor.study();
      if (study.goal !== goal) [goal, isGemBrush] = [study.goal, study.goal === "collect"];
      advice = {};
      show();
    },
    /** @param {Advice} next */
    showAdvice(next) {
      advice = next;
      show();
    },
  };
}
