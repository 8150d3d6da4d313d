/** What the unit tests of sync/ share: storage that can fill up, and runs in which every move is easy to name. */

import { Client } from "../../frontend/sync/client.js";
import { Replica } from "../../frontend/sync/replica.js";
import { RunStore } from "../../frontend/sync/run-store.js";
import { loadReconcile } from "../../frontend/sync/sending/sender.js";
import { SafeStorage } from "../../frontend/sync/storage.js";

// Once loaded, it comes without a turn of the event loop, which these tests count.
await loadReconcile();

/** As in `localStorage`, the items are the object's own properties. */
export class FakeStorage {
  #accepts = () => true;

  /** @param {(name: string) => boolean} accepts Asked before each write. */
  limit(accepts) {
    this.#accepts = accepts;
  }
  getItem(name) {
    return this[name] ?? null;
  }
  setItem(name, text) {
    if (!this.#accepts(name)) throw new Error("the quota is exceeded");
    this[name] = text;
  }
  removeItem(name) {
    delete this[name];
  }
}

/** Deals only single squares. */
export const RULES = {
  id: "dots",
  size: 10,
  line_bonus: [10, 20],
  streak_cap: 1,
  tiers: [0],
  pieces: [{ id: "dot", shape: ["#"], weights: [1] }],
};

/** A tab's view of a browser's storage. */
export const openStore = (device = new FakeStorage()) => new RunStore(new SafeStorage(device));

export function newReplica(run = "run", { edition = "dots", touched = 0 } = {}) {
  const summary = { run, edition, revision: "r1", mode: "standard", seed: 7, practice: false };
  return Object.assign(new Replica(summary, RULES), { touched });
}

/** Commands with these ids that follow a log: up to 81 placements, and a hint for each id that starts with "?". */
export function commands(names, after = []) {
  const log = [...after];
  for (const id of Array.isArray(names) ? names : names.split(" ").filter(Boolean)) {
    const placed = log.filter(({ op }) => op === "place").length;
    const move = id.startsWith("?")
      ? { op: "hint" }
      : { op: "place", slot: placed % 3, row: Math.floor(placed / 9), col: placed % 9 };
    log.push({ seq: log.length + 1, prev: log.at(-1)?.id ?? "", id, ms: 0, ...move });
  }
  return log.slice(after.length);
}

export const hints = (count, after = []) =>
  commands(
    Array.from({ length: count }, (_, index) => `?${after.length + index + 1}`),
    after,
  );

export const ids = (list) => list.map(({ id }) => id).join(" ");

/** Makes commands as a player does, so that they wait in the outbox. */
export function play(store, replica, list) {
  for (const command of list) {
    if (!replica.extend(command)) throw new Error(`${command.id} is illegal`);
    store.addNewest(replica);
  }
  return replica;
}

/** A held run with this log, of which the server has confirmed the first `confirmed` commands. */
export function hold(store, log, confirmed = log.length, replica = newReplica()) {
  play(store, replica, log);
  store.settle(replica, replica.confirm(confirmed));
  return replica;
}

/** What a server with this log says when the run is opened. */
export function sessionOf(log, fields = {}) {
  const replica = newReplica();
  for (const command of log) replica.extend(command);
  const { practice, ...summary } = replica.summary;
  const record = { best: 0, best_fresh: 0, mode_bests: {}, stars: [], finished: 0, clean: [] };
  const end = { seq: log.length, last: log.at(-1)?.id ?? "", live: replica.run, ms: 0 };
  const rest = { record, rules: RULES, born_practice: practice, player: "player", age: 0 };
  return { type: "session", ...summary, ...end, ...rest, ...fields };
}

/** A tab whose every message fails. */
export function openOffline(t, device, replica = newReplica()) {
  const asked = [];
  const request = (message) => Promise.reject(new Error(`message ${asked.push(message)} failed`));
  const client = new Client(new SafeStorage(device), { request }, replica, {});
  t.after(() => client.stop());
  return { client, asked };
}
