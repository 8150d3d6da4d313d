/**
 * Back closes the top thing: any dialog, or a view that says it is open. Each has an entry in the history.
 * Closing one by other means leaves its entry for the next to use, and Back passes over any that are spare.
 * To go back instead would cancel whatever page was about to load.
 */

/** @typedef {{isOpen(): boolean, close(): void}} Layer */

/** @type {Map<object, Layer>} */
const layers = new Map();
/** How many entries lie between the page's own and the present one. */
let depth = history.state?.depth ?? 0;
let address = location.href;
/** @type {string | undefined} */
let beneath = history.state?.beneath;

/** @type {string | undefined} The run that this tab shows. */
let run = history.state?.run;

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The run that this tab showed, if the page has been reloaded or returned to. */
export const runBeforeReload = arrival?.type === "navigate" ? undefined : run;

/** @param {string} id */
export function keepRunForReload(id) {
  run = id;
  writeEntry(location.href);
}

/** @param {string} next */
function writeEntry(next) {
  history.replaceState({ depth, beneath, run }, "", next);
  address = location.href;
}

/**
 * Changes the address in place, so that it also holds after Back has closed something.
 * @param {string} next
 * @param {string} [covered] For a layer with an address of its own: where Back leads once the page has loaded afresh.
 */
export function replaceAddress(next, covered) {
  beneath = covered;
  writeEntry(next);
}

// A page that answers a form would otherwise send it again on a reload, or on Back.
writeEntry(document.querySelector("[data-address]")?.getAttribute("data-address") ?? address);

function openLayers() {
  for (const [owner, layer] of layers) if (!layer.isOpen()) layers.delete(owner);
  return [...layers.values()];
}

/**
 * Call it when something other than a dialog has opened.
 * @param {object} owner
 * @param {Layer} layer
 */
export function closeOnBack(owner, layer) {
  layers.delete(owner);
  layers.set(owner, layer);
  if (depth >= openLayers().length) return;
  writeEntry(location.href);
  history.pushState({ depth: ++depth, beneath, run }, "");
}

new MutationObserver((changes) => {
  for (const { target: dialog } of changes) {
    if (!(dialog instanceof HTMLDialogElement && dialog.open)) continue;
    closeOnBack(dialog, {
      isOpen: () => dialog.open && dialog.isConnected,
      close: () => dialog.dispatchEvent(new Event("cancel", { cancelable: true })) && dialog.close(),
    });
  }
}).observe(document.documentElement, { subtree: true, attributeFilter: ["open"] });

addEventListener("popstate", ({ state }) => {
  const before = depth;
  depth = state?.depth ?? 0;
  if (!state || depth === before) return; // A link within the page.
  writeEntry(address);
  if (depth > before) return history.forward();
  const open = openLayers();
  if (open.length === 0) {
    if (beneath && depth === 0) location.replace(beneath);
    else history.go(beneath ? -depth : -depth - 1);
  }
  for (const layer of open.slice(Math.min(depth, open.length - 1)).reverse()) layer.close();
});
addEventListener("pageshow", () => {
  depth = history.state?.depth ?? 0;
});
