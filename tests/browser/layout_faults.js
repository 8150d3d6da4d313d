/**
 * Runs in a page, and lists what overflows, is cut off, overlaps, is too small to touch or cannot be reached.
 * `mustFit` is for screens on which the game may not scroll at all.
 */
// biome-ignore lint/correctness/noUnusedVariables: audits.py calls it.
function layoutFaults({ mustFit, isTextLarge }) {
  const CONTROLS = "button, a.button, nav a, input, select, textarea, summary";
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const nameOf = (element) => `${element.localName} "${element.textContent.trim().slice(0, 30)}"`;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("svg, .effects, .floating");

  /** The element and its ancestors, short of the body. */
  function* upFrom(element) {
    for (let at = element; at && at !== document.body; at = at.parentElement) yield at;
  }

  // Each is measured once, though it holds many texts. Nothing moves until they have all been added.
  const measured = new Map();
  function measure(element) {
    if (!measured.has(element)) {
      const { display, overflowY, clipPath } = getComputedStyle(element);
      const style = { display, overflowY, clipPath };
      measured.set(element, {
        box: element.getBoundingClientRect(),
        style,
        isControl: element.matches(CONTROLS),
      });
    }
    return measured.get(element);
  }
  const isForReaders = (element) => [...upFrom(element)].some((at) => measure(at).style.clipPath !== "none");

  const parts = [];
  scrollTo(0, 0);
  function add(element, { left, right, top, bottom }) {
    // A name that ends in an ellipsis is cut short on purpose.
    if (element.matches(".rivals .name, .edition-title, .cut-short, .cut-short > *, .sections .label"))
      ({ left, right } = element.getBoundingClientRect());
    // WCAG lets a table that cannot wrap scroll sideways by itself.
    const scroller = element.closest("table")?.parentElement;
    if (scroller && getComputedStyle(scroller).overflowX === "auto" && scroller.matches("details")) return;
    if (left < -0.5 || right > innerWidth + 0.5) faults.push(`${nameOf(element)} leaves the screen`);
    for (const holder of upFrom(element)) {
      const { box, style, isControl } = measure(holder);
      if (!box.width || style.display === "inline") continue;
      if (left < box.left - 1.5 || right > box.right + 1.5)
        faults.push(`${nameOf(element)} overflows ${holder.localName}.${holder.className}`);
      if (isControl && (top < box.top - 1.5 || bottom > box.bottom + 1.5))
        faults.push(`${nameOf(element)} is taller than its button`);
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

  // A radio button that is stretched over its label holds the label's words, as a button holds its own.
  const holds = (element, other) =>
    (element.matches(".chooser input") ? element.parentElement : element).contains(other);
  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across <= 1 || down <= 1) continue;
      if (!holds(one.element, other.element) && !holds(other.element, one.element))
        faults.push(`${nameOf(one.element)} overlaps ${nameOf(other.element)}`);
    }
    if (
      mustFit &&
      one.element.closest(".game") &&
      !one.element.closest("dialog") &&
      one.bottom > innerHeight + 0.5
    )
      faults.push(`${nameOf(one.element)} is not in view with the board`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  for (const control of [...root.querySelectorAll(`${CONTROLS}, .board`)].filter(isShown)) {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!control.contains(hit))
      faults.push(`a tap on ${nameOf(control)} hits ${hit ? nameOf(hit) : "nothing"}`);
    // A script can scroll what a player cannot.
    for (const holder of [...upFrom(control), document.body, document.documentElement])
      if (holder.scrollTop > 0 && getComputedStyle(holder).overflowY === "hidden")
        faults.push(`${nameOf(control)} is beyond the end of something that does not scroll`);
  }

  const [board, partner] = [".stage", ".tray, .playback"].map((selector) => root.querySelector(selector));
  if (board && partner && isShown(board) && !isTextLarge) {
    scrollTo(0, 0);
    partner.scrollIntoView({ block: "nearest" });
    const { top, bottom } = board.getBoundingClientRect();
    if (top < -1 || bottom > innerHeight + 1)
      faults.push(`the board is never in view with .${partner.className}`);
  }
  for (const scrolled of [window, root, ...root.querySelectorAll(".panel-body")]) scrolled.scrollTo(0, 0);
  return [...new Set(faults)];
}
