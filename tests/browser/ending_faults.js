/** Runs in a page at an ending. Gives the words on its screen, and what is out of view or scrolls. */
// biome-ignore lint/correctness/noUnusedVariables: test_ending_fit.py calls it.
function readEnding() {
  scrollTo(0, 0);
  const isForReaders = (element) =>
    element !== null &&
    (getComputedStyle(element).clipPath !== "none" || isForReaders(element.parentElement));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !isForReaders(element);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);

  const texts = shown("input").map((field) => field.value || field.placeholder);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode())
    if (isShown(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
  const words = texts.flatMap((text) => text.split(/[ \n]/)).filter((word) => /[\p{L}\p{N}]/u.test(word));

  const faults = [];
  // A stage that is won has no stuck pieces, and shows its picture.
  const evidence = document.querySelector("[data-outcome=solved]")
    ? ".stage-picture"
    : "[data-slot][data-piece]";
  const wanted = [".ending", ".game .stage", evidence, ".sections a", ".ending .primary"];
  for (const selector of wanted) if (shown(selector).length === 0) faults.push(`${selector} is not shown`);
  if (shown(".ending .primary").length > 1) faults.push("there are two primary actions");
  for (const part of shown([...wanted, ".ending *", ".ending-rest", ".notice"].join())) {
    const { top, bottom, left, right } = part.getBoundingClientRect();
    const name = `${part.localName}.${part.getAttribute("class")}`;
    if (top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1)
      faults.push(`${name} is out of view`);
    const isClipping = getComputedStyle(part).overflowY !== "visible";
    if (isClipping && part.scrollHeight > part.clientHeight + 1) faults.push(`${name} scrolls or is cut off`);
  }
  return { words, faults };
}
