/** A map shows what the server and this browser know between them, and follows both while it is open. */

import { AS_PLAYER, readJson, storage } from "./site.js";

/**
 * @template Progress
 * @param {object} map
 * @param {(served: Progress) => void} map.learn Takes the page's `#progress`, which the offline copy lacks.
 * @param {() => void} map.show
 * @param {RegExp} map.keys Those in storage that it shows.
 * @param {boolean} map.knowsNothing Whether even an old page would be news to this browser.
 * @param {() => Promise<unknown>} [map.send] Tells the server of changes that are not moves.
 */
export function followMap({ learn, show, keys, knowsNothing, send = async () => {} }) {
  let asked = 0;
  const draw = () => (storage.isStale ? location.reload() : show());

  /** @param {ParentNode} page */
  function learnFrom(page) {
    const served = JSON.parse(page.querySelector("#progress")?.textContent ?? "null");
    if (served) learn(served);
  }

  async function refresh() {
    const turn = ++asked;
    draw();
    await send();
    const text = await fetch(location.pathname, { cache: "no-store", headers: AS_PLAYER })
      .then((response) => response.text())
      .catch(() => "");
    if (turn !== asked) return;
    learnFrom(new DOMParser().parseFromString(text, "text/html"));
    draw();
    send();
  }

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back may show the page as it was served long ago, and the offline copy also stands in for a slow server.
  if (arrival?.type === "back_forward" || !readJson("progress")) {
    if (knowsNothing) learnFrom(document);
    refresh();
  } else {
    learnFrom(document);
    draw();
    send();
  }
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("online", refresh);
  addEventListener("storage", ({ key }) => {
    const own = storage.keyOf(key ?? "");
    if (keys.test(own) || own.startsWith("wiped")) draw();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  document.addEventListener("blockfit:moves-saved", refresh);
}
