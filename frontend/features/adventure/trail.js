/** The path from stage to stage. The stylesheet places them, so it is drawn through wherever they stand. */

import { createSvg, find, findAll } from "../../lib/dom.js";

/** @typedef {{x: number, y: number}} Point */

/** @type {(from: Point, to: Point, pull: number, back: number) => string} It leaves and arrives level. */
const level = (from, to, pull, back) =>
  `M${from.x} ${from.y}C${from.x + pull} ${from.y} ${to.x + back} ${to.y} ${to.x} ${to.y}`;

/** @type {(from: Point, to: Point) => string} */
function downward(from, to) {
  const middle = (from.y + to.y) / 2;
  return `M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
}

/**
 * From each point to the next. Where one lies under the other, it swings outward.
 * @param {Point[]} points
 */
function stretchesThrough(points) {
  let step = 0;
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const across = to.x - from.x;
    if (Math.abs(across) < 8) {
      const swing = Math.sign(step) * Math.min(Math.abs(step) * 0.66, 110);
      return level(from, to, swing, swing);
    }
    step = across;
    return level(from, to, across / 2, -across / 2);
  });
}

/**
 * Each world's drawing reaches from its top edge, through its stages and its picture, to its bottom edge.
 * @param {HTMLElement[]} worlds
 */
export function drawTrail(worlds) {
  const drawings = worlds.map((world, index) => {
    const { left, top, height } = world.getBoundingClientRect();
    /** @type {(element: Element) => Point} */
    const centreOf = (element) => {
      const box = element.getBoundingClientRect();
      return { x: box.left + box.width / 2 - left, y: box.top + box.height / 2 - top };
    };
    const stages = findAll("a[data-stage]", world);
    const points = [...findAll(".token", world), find(".world-frame", world)].map(centreOf);
    const [first, last] = [points[0], points[points.length - 1]];
    const isWon = stages.map((stage) => stage.dataset.stars !== "0");
    /** @type {[string, boolean][]} */
    const stretches = stretchesThrough(points).map((line, each) => [line, isWon[each]]);
    if (index > 0)
      stretches.push([downward({ x: last.x, y: 0 }, first), worlds[index - 1].hasAttribute("data-done")]);
    if (index < worlds.length - 1)
      stretches.push([downward(last, { x: last.x, y: height }), isWon.every(Boolean)]);
    return stretches;
  });
  for (const [index, stretches] of drawings.entries()) {
    const lineOf = (/** @type {boolean[]} */ ...wanted) =>
      stretches.map(([line, isWalked]) => (wanted.includes(isWalked) ? line : "")).join("");
    find(".trail", worlds[index]).replaceChildren(
      createSvg("path", { class: "road", d: lineOf(true, false) }),
      createSvg("path", { class: "ahead", d: lineOf(false) }),
      createSvg("path", { class: "walked", d: lineOf(true) }),
    );
  }
}
