/**
 * Browser tabs without a browser: the real Client, on a transport and timers that test_convergence.py controls.
 * Each line in is [action, ...arguments]; each line out is what the tabs have sent since, and now show.
 */

import { createInterface } from "node:readline";
import { fits } from "../../frontend/engine/rules/board.js";
import { publicState } from "../../frontend/engine/rules/run.js";
import { Client } from "../../frontend/sync/client.js";
import { resumeRun } from "../../frontend/sync/resume.js";
import { RunStore } from "../../frontend/sync/run-store.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { FakeStorage } from "./support.js";

const timers = new Map();
let [tabs, devices, placed, notices] = [{}, {}, [], []];
let [counter, now] = [0, 0];

// Ids, times and timers are the same on every replay, so that a failure can be shrunk.
globalThis.setTimeout = (callback) => {
  timers.set(++counter, callback);
  return counter;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);
crypto.getRandomValues = (words) => words.map(() => Math.imul(++counter, 0x9e3779b1));
Date.now = () => ++now;

function legalPlacements({ edition, run: { position } }) {
  const lines = [...Array(edition.size).keys()];
  return position.hand
    .flatMap((id, slot) => (id ? lines.flatMap((row) => lines.map((col) => [slot, row, col])) : []))
    .filter(([slot, row, col]) =>
      fits(edition, position.board, edition.pieces[position.hand[slot]], row, col),
    );
}

const actions = {
  reset() {
    timers.clear();
    [tabs, devices, placed, notices, counter, now] = [{}, {}, [], [], 0, 1e12];
  },
  /** A tab that is replaced gets no chance to tidy up, as in a crash. */
  load(name, device, session) {
    devices[device] ??= new FakeStorage();
    const storage = new SafeStorage(devices[device]);
    const tab = { sent: [], waiting: [] };
    const request = (message) =>
      new Promise((resolve, reject) => {
        tab.sent.push(message);
        tab.waiting.push({ resolve, reject });
      });
    tab.transport = { request, isLive: false };
    const boot = { session, scope: {} };
    tab.client = new Client(storage, tab.transport, resumeRun(new RunStore(storage), boot, Date.now()), boot);
    tab.client.onNotice = (notice) => notices.push(notice);
    tabs[name] = tab;
    tab.transport.onReady();
  },
  place(name, choice) {
    const { client } = tabs[name];
    const legal = legalPlacements(client.replica);
    if (legal.length && client.play("place", legal[choice % legal.length]))
      placed.push(client.replica.next.prev);
  },
  command: (name, op) => tabs[name].client.play(op),
  newGame: (name) => tabs[name].client.newGame(),
  beat: (name) => tabs[name].client.heartbeat(),
  reopen: (name) => tabs[name].transport.onReady(),
  follow: (name) => tabs[name].client.followOtherTabs(),
  push: (name, push) => tabs[name].transport.onPush(push),
  reply: (name, reply) => tabs[name].waiting.shift().resolve(reply),
  cut(name) {
    for (const { reject } of tabs[name].waiting.splice(0)) reject(new Error("the socket closed"));
  },
  tick() {
    const due = [...timers.values()];
    timers.clear();
    for (const callback of due) callback();
  },
};

function describe({ sent, client: { replica, record, saveState, store } }) {
  const state = publicState(replica.edition, replica.run);
  const outbox = store.outbox.runs().size;
  return { sent: sent.splice(0), run: replica.id, last: replica.next.prev, state, record, saveState, outbox };
}

for await (const line of createInterface({ input: process.stdin })) {
  const [action, ...values] = JSON.parse(line);
  actions[action](...values);
  await new Promise(setImmediate);
  const described = Object.fromEntries(Object.entries(tabs).map(([name, tab]) => [name, describe(tab)]));
  console.log(JSON.stringify({ tabs: described, placed, notices }));
}
