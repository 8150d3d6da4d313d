/** Runs in a page, and lists what overflows, is cut off, overlaps or is too small to touch. */
// biome-ignore lint/correctness/noUnusedVariables: audits.py calls it.
function layoutFaults() {
  const CONTROLS = "button, a.button, nav a, input, select, summary";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = [];
  const nameOf = (element) => `${element.localName} "${element.textContent.trim().slice(0, 30)}"`;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("svg, .effects, .floating");

  /** The element and its ancestors, short of the body. */
  function* upFrom(element) {
    for (let at = element; at && at !== document.body; at = at.parentElement) yield at;
  }
  const isForReaders = (element) =>
    [...upFrom(element)].some((at) => getComputedStyle(at).clipPath !== "none");

  const parts = [];
  function add(element, { left, right, top, bottom }) {
    // A name that ends in an ellipsis is cut short on purpose.
    if (element.matches(".rivals .name")) ({ left, right } = element.getBoundingClientRect());
    if (left < -0.5 || right > innerWidth + 0.5) faults.push(`${nameOf(element)} leaves the screen`);
    for (const holder of upFrom(element)) {
      const [box, style] = [holder.getBoundingClientRect(), getComputedStyle(holder)];
      if (!box.width || style.display === "inline") continue;
      if (left < box.left - 1.5 || right > box.right + 1.5)
        faults.push(`${nameOf(element)} overflows ${holder.localName}.${holder.className}`);
      // What is scrolled out of sight overlaps nothing.
      if (style.overflowY !== "visible")
        [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      if (holder === root) break;
    }
    parts.push({ element, left, right, top, bottom });
  }

  for (const element of root.querySelectorAll(`${CONTROLS}, .stage, .cover`)) {
    if (!isShown(element)) continue;
    const box = element.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.9) faults.push(`${nameOf(element)} is under 44 px`);
    add(element, box);
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!data.trim() || !isShown(parentElement) || isForReaders(parentElement)) continue;
    const range = new Range();
    range.setStart(texts.currentNode, data.search(/\S/));
    range.setEnd(texts.currentNode, data.trimEnd().length);
    // A font's box is taller than its letters.
    for (const { left, right, top, bottom, height } of range.getClientRects())
      add(parentElement, { left, right, top: top + height / 6, bottom: bottom - height / 6 });
  }

  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across <= 1 || down <= 1) continue;
      if (!one.element.contains(other.element) && !other.element.contains(one.element))
        faults.push(`${nameOf(one.element)} overlaps ${nameOf(other.element)}`);
    }
    if (one.element.closest(".game") && (one.top < -scrollY || one.bottom + scrollY > innerHeight + 0.5))
      faults.push(`${nameOf(one.element)} is not in view with the board`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
}
