/** A hand that carries a piece from the tray to a place on the board. */

import { drawPiece } from "../board/pieces.js";
import { find, setAttributes, setVariables, wantsMotion } from "../lib/dom.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Piece} from "../engine/rules/edition.js" */

const SHOWINGS = { duration: 2800, delay: 400, iterations: 3 };
/** Within one showing: the hand appears, presses, carries, lets go and leaves. Then the piece fades. */
const STAGES = [0, 0.1, 0.2, 0.58, 0.68, 0.84, 0.94, 1];

/** @param {HTMLElement} element */
export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** @type {(point: number[], element: HTMLElement) => number[]} */
export const wayFrom = (point, element) => centreOf(element).map((along, axis) => along - point[axis]);

/**
 * @param {HTMLElement} slot
 * @param {Piece} piece
 * @param {HTMLElement} grid
 * @param {number} size
 * @param {Spot} spot
 * @returns {() => void} Takes it away.
 */
export function showDrag(slot, piece, grid, size, spot) {
  const root = find(".game");
  const { content } = /** @type {HTMLTemplateElement} */ (find("#first-drag"));
  const guide = find(".first-drag", document.importNode(content, true));
  const [finger, target, ghost] = [find(".finger", guide), drawPiece(piece), drawPiece(piece)];
  target.classList.add("target");
  ghost.classList.add("ghost");
  finger.before(target, ghost);
  document.body.append(guide);

  /** @param {boolean} isStill */
  function setStill(isStill) {
    setAttributes(guide, { "data-still": isStill });
    setAttributes(root, { "data-drag-pictured": isStill });
  }

  /** An animation goes on asking for frames even once its element has left the page. */
  function stop() {
    for (const motion of guide.getAnimations({ subtree: true })) motion.cancel();
  }

  function draw() {
    const squares = grid.getBoundingClientRect();
    const unit = squares.width / size;
    const x = squares.left + (spot.col + piece.width / 2) * unit;
    const y = squares.top + (spot.row + piece.height / 2) * unit;
    const [dx, dy] = wayFrom([x, y], slot);
    const scale = Number.parseFloat(getComputedStyle(slot.firstElementChild ?? slot).fontSize) / unit;
    Object.assign(guide.style, { left: `${x}px`, top: `${y}px`, fontSize: `${unit}px` });
    setVariables(guide, { length: `${Math.hypot(dx, dy)}px`, angle: `${Math.atan2(dy, dx)}rad` });
    stop();
    setStill(!wantsMotion());
    if (!wantsMotion()) return;

    /** @type {(element: HTMLElement, transform: string[], opacity: number[]) => Animation} */
    function play(element, transform, opacity) {
      const stages = STAGES.map((offset, index) => ({
        offset,
        transform: transform[index] ?? transform.at(-1),
        opacity: opacity[index],
        easing: "ease-in-out",
      }));
      return element.animate(stages, SHOWINGS);
    }
    const [inTray, onBoard] = [`translate(${dx}px,${dy}px)`, "translate(0,0)"];
    const [small, above] = [`${inTray} scale(${scale})`, `${inTray} scale(1.25)`];
    play(ghost, [small, small, small, onBoard], [0, 0, 0.85, 0.85, 1, 1, 0, 0]);
    const path = [above, above, inTray, onBoard, onBoard, `${onBoard} scale(1.25)`];
    play(finger, path, [0, 1, 1, 1, 1, 0, 0, 0]).onfinish = () => setStill(true);
  }

  const layout = new ResizeObserver(draw);
  // Any part that grows can move the board, in a game whose own size stays the same.
  for (const part of [root, ...root.children]) layout.observe(part);
  addEventListener("scroll", draw);
  return () => {
    layout.disconnect();
    removeEventListener("scroll", draw);
    stop();
    setStill(false);
    guide.remove();
  };
}
