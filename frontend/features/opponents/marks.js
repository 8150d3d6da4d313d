/** The offline list of opponents holds nobody's data, so the browser marks it from what it remembers. */

import { resultOf, rivalPositions } from "../../engine/rules/match.js";
import { isAssisted } from "../../engine/rules/run.js";
import { findAll } from "../../lib/dom.js";
import { storage } from "../../lib/site.js";
import { RunStore } from "../../sync/run-store.js";

/** @typedef {{beaten: string[], suggested?: string}} Marks */

/** @param {HTMLElement} list */
export function markOpponents(list) {
  const edition = list.dataset.opponents ?? "";
  const key = `opponents:${edition}`;
  const idsOf = (/** @type {string} */ selector) =>
    findAll(selector, list).map((link) => link.dataset.opponent ?? "");
  if (!("isKept" in list.dataset)) {
    storage.set(key, { beaten: idsOf("[data-beaten]"), suggested: idsOf("[data-suggested]")[0] });
    return;
  }
  /** @type {Marks} */
  const { beaten, suggested } = storage.get(key) ?? { beaten: [] };
  const all = new Set([...beaten, ...beatenInHeldMatches(edition)]);
  // A win since the server's last suggestion moves it up, past whoever has been beaten.
  const ids = idsOf("[data-opponent]");
  const last = suggested ?? idsOf("[data-suggested]")[0];
  const next = ids.slice(ids.indexOf(last)).find((id) => beaten.includes(id) || !all.has(id)) ?? last;
  for (const link of findAll("[data-opponent]", list)) {
    link.toggleAttribute("data-beaten", all.has(link.dataset.opponent ?? ""));
    link.toggleAttribute("data-suggested", link.dataset.opponent === next);
  }
}

/** @param {string} edition */
function beatenInHeldMatches(edition) {
  const store = new RunStore(storage);
  return store.list({ edition }).flatMap(({ summary: { run, seed, match } }) => {
    const id = match?.rival?.id;
    if (!id) return [];
    const replica = store.load(run);
    if (!replica?.run.over || replica.isPractice || isAssisted(replica.run)) return [];
    const theirs = rivalPositions(replica.edition, seed, match).at(-1)?.score ?? 0;
    return resultOf(replica.run.position.score, theirs) === "won" ? [id] : [];
  });
}
