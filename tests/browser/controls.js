/** The buttons and links that can be pressed now, by a key that is the same for every row of a list. */
// biome-ignore lint/correctness/noUnusedVariables: The sweep adds this script to each page.
function controlsOnShow() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const found = new Map();
  for (const control of top.querySelectorAll("a[href], button, summary, [type=checkbox], [type=radio]")) {
    const isElsewhere = control.href && control.origin !== location.origin;
    if (isElsewhere || control.matches(":disabled, [data-slot]")) continue;
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    const around = control.closest("dialog, section, nav");
    const words = control.ariaLabel || control.textContent.trim() || `${control.name} ${control.value}`;
    // The study link's query is whichever position is on show.
    const query = control.matches("[data-study]") ? "" : control.search;
    const address = control.dataset.puzzle ? "puzzle" : control.pathname + query;
    const what = control.href ? address : words;
    const key = `${around?.className.split(" ")[0] || around?.id || ""} ${control.localName} ${what}`
      .replace(/[\w-]{16,}|\([0-9A-F]{4}\)|\d+/g, "*")
      .replace(/classic|streak|grand/gi, "*")
      .replace(/\s+/g, " ")
      .trim();
    if (!found.has(key)) found.set(key, control);
  }
  return found;
}
