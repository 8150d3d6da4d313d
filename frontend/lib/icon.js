import { createSvg } from "./dom.js";

/** @param {string} name One of the symbols in parts/icons.html. */
export function createIcon(name) {
  const svg = createSvg("svg", { class: "icon", "aria-hidden": "true" });
  svg.append(createSvg("use", { href: `#i-${name}` }));
  return svg;
}
