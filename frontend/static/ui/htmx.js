/** Loads htmx when a page first needs it; the board never does. */

/** @typedef {{ajax(verb: string, path: string, context: object): Promise<void>, swap(target: Element, html: string, how: object): void}} Htmx */

/**
 * @param {"script" | "link"} tag
 * @param {object} properties
 */
export const loadAsset = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

/** @returns {Promise<Htmx>} */
export async function loadHtmx() {
  if (!("htmx" in window))
    await loadAsset("script", { src: new URL("../vendor/htmx.min.js", import.meta.url).href });
  return Reflect.get(window, "htmx");
}
