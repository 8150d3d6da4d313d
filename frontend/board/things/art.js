/** The drawing of each thing. Every one has an outline of its own, so that none depends on colour. */

import { createSvg } from "../../lib/dom.js";

/**
 * @typedef {"rock" | "ice" | "cracked" | "gem" | "firework" | "key" | "lock"} Thing
 * @typedef {[role: "body" | "shade" | "line" | "pane", colour: string, path: string]} Part
 *   A body has an outline and a shade has none. In forced colours, things.css paints each by its role.
 */

const INK = "#26180e";
const [GOLD, DARK_GOLD] = ["#ffd84d", "#e09c12"];

/** @type {Record<Thing, Part[]>} On a square of 24, from the back to the front. */
const PARTS = {
  rock: [
    ["body", "#96928d", "M1.2 15 3 6.5 9 1.5l8 .8 5.3 6 .5 9.2-4.3 5H5Z"],
    ["shade", "#bdb9b2", "M3.7 6.9 9.2 2.3l7.4.7 1.4 5-6.5 3.5-6-1Z"],
    ["shade", "#716d6b", "m11.5 11.5 6.5-3.5 3.6.6.5 8.7-3.9 4.5H9l4.5-5Z"],
    ["line", "#4a4644", "m5.5 10.5 6 1L18 8m-6.5 3.5 2 5.3-3 3.2"],
  ],
  ice: [
    [
      "pane",
      "#9fe0ffb8",
      "M4.5 1h15A3.5 3.5 0 0 1 23 4.5v15a3.5 3.5 0 0 1-3.5 3.5h-15A3.5 3.5 0 0 1 1 19.5v-15A3.5 3.5 0 0 1 4.5 1Z",
    ],
    ["shade", "#fff", "M1 4.5Q1 1 4.5 1h15Q23 1 23 4.5V6l-2 4-2-5.5L17 7l-2-3H9.5L8 7.5 6 4.5 3.5 12 1 5Z"],
    ["line", "#fff", "m15.5 20 4.5-4.5m-.8 4.5.8-.8M4 17l2-2"],
  ],
  cracked: [
    ["shade", "#ffffffd9", "M.5 7V4.5Q.5.5 4.5.5H8L4.5 3 4 5Zm23 10v2.5q0 4-4 4H16l3.5-2.5.5-2Z"],
    ["line", "#fff", "m15 .8-3 5.7 2.5 4-4 4 1.5 4-2 4.7m.5-8.7-5-1.5L1 15.5m13.5-5 4.5 1L23 9"],
  ],
  gem: [
    ["body", "#55c8ff", "M7.5 5.2h9L21 10.5l-9 10-9-10Z"],
    ["shade", "#d9f6ff", "M7.8 5.9h8.4l3.8 4.5H4Z"],
    ["shade", "#fff", "m12 5.9 3.4 4.5H8.6Z"],
    ["shade", "#a5e6ff", "M8.6 10.4h6.8L12 19.4Z"],
    ["shade", "#2695e6", "M15.4 10.4h4.7l-8.1 9Z"],
  ],
  firework: [
    [
      "body",
      GOLD,
      "m12 1 2.2 5.7 5.6-2.5-2.5 5.6L23 12l-5.7 2.2 2.5 5.6-5.6-2.5L12 23l-2.2-5.7-5.6 2.5 2.5-5.6L1 12l5.7-2.2-2.5-5.6 5.6 2.5Z",
    ],
    ["body", "#f0453a", "M8.2 12a3.8 3.8 0 1 0 7.6 0 3.8 3.8 0 1 0-7.6 0Z"],
    ["shade", "#fff", "M9.9 11a1.1 1.1 0 1 0 2.2 0 1.1 1.1 0 1 0-2.2 0Z"],
  ],
  key: [
    [
      "body",
      "#fff1b8",
      "M11.7 9.9a5.3 5.3 0 1 0-2 2.2L19 21.5h2.5V19l-1.6-1.6 2-2-2-2-2 2-.9-.9 1.5-1.5-1.8-1.8-1.5 1.5Z",
    ],
    ["body", DARK_GOLD, "M4.9 7.4a2 2 0 1 0 4 0 2 2 0 1 0-4 0Z"],
  ],
  lock: [
    ["body", "#e3e7ee", "M6.8 11V8a5.2 5.2 0 0 1 10.4 0v3h-2.8V8a2.4 2.4 0 0 0-4.8 0v3Z"],
    ["body", "#4d5568", "M6.5 10.5h11q2 0 2 2V19q0 2-2 2h-11q-2 0-2-2v-6.5q0-2 2-2Z"],
    ["shade", GOLD, "M11.1 16a1.8 1.8 0 1 1 1.8 0l.4 2.9h-2.6Z"],
  ],
};

/** @param {Thing} thing It fills its container's square. */
export function drawThing(thing) {
  const looks = { class: "thing", "data-thing": thing, viewBox: "0 0 24 24", "aria-hidden": "true" };
  const drawing = createSvg("svg", looks);
  for (const [role, colour, d] of PARTS[thing]) {
    const stroke = { body: INK, shade: null, line: colour, pane: "#fff" }[role];
    drawing.append(createSvg("path", { d, class: role, fill: role === "line" ? "none" : colour, stroke }));
  }
  return drawing;
}
