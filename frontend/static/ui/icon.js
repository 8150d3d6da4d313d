import { setAttributes } from "./dom.js";

/** @param {string} name One of the symbols in parts/icons.html. */
export function createIcon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  setAttributes(svg, { class: "icon", "aria-hidden": "true" });
  setAttributes(svg.appendChild(use), { href: `#i-${name}` });
  return svg;
}
