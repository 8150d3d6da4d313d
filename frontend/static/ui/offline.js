/** The game page as the service worker keeps it, with no session: it opens on what this browser holds. */

import { randomRunId, randomSeed } from "../sync/ids.js";
import { Replica } from "../sync/replica.js";
import { RunStore } from "../sync/run-store.js";
import { SITE_PATH, storage } from "./site.js";
import { MODE_NAMES } from "./words.js";

/** @import {Mode} from "../rules/run.js" */
/** @import {Boot, Scope} from "../sync/types.js" */

/** The server's reading of an address, repeated for when it cannot be asked. */
function scopeOfAddress() {
  const [section, name] = location.pathname.slice(SITE_PATH.length).split("/");
  if (section !== "play") return section === "runs" ? { run: name } : {};
  const query = new URLSearchParams(location.search);
  const [seed, mode] = [query.get("seed") ?? "", query.get("mode") ?? ""];
  /** @type {Scope} */
  const scope = /^\d+$/.test(seed) && Number(seed) < 2 ** 32 ? { seed: Number(seed), mode: "standard" } : {};
  return {
    ...scope,
    edition: name,
    kind: "",
    ...(Object.hasOwn(MODE_NAMES, mode) && { mode: /** @type {Mode} */ (mode) }),
  };
}

/** @param {Required<Boot>["offered"][]} editions */
export function runToOpen(editions) {
  /** @type {Scope} */
  const scope = scopeOfAddress();
  const store = new RunStore(storage);
  const now = store.correctTimes();
  const [latest] = [...store.list(scope), ...(scope.run ? store.list() : [])];
  const held = latest && store.load(latest.summary.run);
  const offered =
    editions.find(({ rules }) => rules.id === (held?.summary.edition ?? scope.edition)) ?? editions[0];
  const { revision, rules } = offered;
  const { mode = "standard", seed = randomSeed() } = scope;
  const summary = { run: randomRunId(), edition: rules.id, revision, mode, seed, practice: false };
  const replica = held ?? new Replica(summary, rules);
  if (!held || Object.keys(scope).length > 0) replica.touched = now;
  return { replica, offered };
}
