/** Runs in a page that is in a pseudo-language. */

/** Plain Latin letters, shown or read out, can only be text that escaped translation. */
// biome-ignore lint/correctness/noUnusedVariables: test_pseudo_language.py calls it.
function escapedText() {
  const NOT_WORDS = "script, style, noscript, kbd, code, [translate=no], body [lang]";
  const SAME_EVERYWHERE = /Block Fit|(https?:\/\/|127\.0\.0\.1)\S*/g;
  const texts = [document.title];
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode())
    if (!nodes.currentNode.parentElement.closest(NOT_WORDS)) texts.push(nodes.currentNode.data);
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
    for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
  const escaped = texts.filter((text) => /[A-Za-z]/.test(text.replace(SAME_EVERYWHERE, "")));
  return [...new Set(escaped)].map((text) => `"${text.trim().slice(0, 80)}" is not translated`);
}

/** Figures such as +12, ×3, 3 / 5 and 2:59, and whatever is played with, run left to right in any language. */
// biome-ignore lint/correctness/noUnusedVariables: test_pseudo_language.py calls it.
function reversedParts() {
  const faults = [];
  const marks = [];
  let text = "";
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    if (!node.parentElement.checkVisibility()) continue;
    text += node.data;
    for (let index = 0; index < node.length; index++) marks.push([node, index]);
  }
  function boxOf(at) {
    const [[node, index], range] = [marks[at], new Range()];
    range.setStart(node, index);
    range.setEnd(node, index + 1);
    return range.getBoundingClientRect();
  }
  const isReversed = (first, last) => last.top < first.bottom && last.left < first.left;
  for (const { 0: figure, index } of text.matchAll(/[+×]\d|\d(:| ?\/ ?)\d/g))
    if (isReversed(boxOf(index), boxOf(index + figure.length - 1))) faults.push(`"${figure}" is reversed`);

  for (const row of document.querySelectorAll(".board > *, .piece, .tray, .replay-hand, .pad, .playback")) {
    const [first, second] = [...row.children].map((part) => part.getBoundingClientRect());
    if (second?.width && first.top === second.top && isReversed(first, second))
      faults.push(`${row.className || "the board"} is mirrored`);
  }
  return [...new Set(faults)];
}
