/**
 * The game page with no session: the service worker's copy, or the address of a run that the server lacks.
 * It opens the address's own run or says why it cannot, and never shows another in its place.
 */

import "../engine/rules/things.js"; // Any held run may be a stage.
import { runBeforeReload } from "../lib/back.js";
import { create, findAll } from "../lib/dom.js";
import { loadFile } from "../lib/load.js";
import { AS_PLAYER, SITE_PATH, storage } from "../lib/site.js";
import { gettext } from "../lib/text/gettext.js";
import { MODE_NAMES } from "../lib/text/words.js";
import { randomSeed } from "../sync/ids.js";
import { Replica } from "../sync/replica.js";
import { isOldEnding, reloadedRun, resumeRun } from "../sync/resume.js";
import { RunStore } from "../sync/run-store.js";
import { timeoutSignal } from "../sync/timeout.js";
import { keptExtras } from "./kept-extras.js";

/** @import {Mode} from "../engine/rules/run.js" */
/** @import {Boot, Scope, Shell} from "../sync/types.js" */
/** @import {Feature, Opening} from "./types.js" */

const PATIENCE_MS = 12_000;
/** With no network the answer comes sooner than this, and no wait need be shown. */
const UNNOTICED_MS = 300;

/**
 * The server's reading of an address, repeated for when it cannot be asked.
 * @param {RunStore} store
 * @param {Feature[]} features
 * @returns {Promise<Scope | undefined>} Nothing, if only the server knows which run is meant.
 */
async function scopeOfAddress(store, features) {
  const [section, name] = location.pathname.slice(SITE_PATH.length).split("/");
  const query = new URLSearchParams(location.search);
  const loadFinder = features.map(({ offline }) => offline?.[section]).find(Boolean);
  if (loadFinder) {
    if (query.has("again")) return undefined;
    const { scopeOf } = await loadFinder();
    for (const { summary } of store.list()) {
      const notes = store.notesOf(summary.run);
      const scope = scopeOf({ summary, notes, extras: keptExtras(features, summary.run, notes) });
      if (scope) return scope;
    }
    return undefined;
  }
  if (section !== "play") return section === "runs" ? { run: name } : {};
  if (!name) return { kind: "" };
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

/**
 * The latest run that this browser holds for an address. One that the server resumes must still be live.
 * @param {RunStore} store
 * @param {Scope} scope
 * @param {Feature[]} features
 */
function heldRun(store, scope, features) {
  const latest = store
    .list(scope)
    .find(
      ({ summary }) =>
        scope.run ||
        summary.allows.local_resume ||
        keptExtras(features, summary.run, store.notesOf(summary.run))?.live,
    );
  return latest ? store.load(latest.summary.run) : null;
}

/**
 * @param {Shell} shell
 * @param {Scope} scope
 */
function newRun({ editions }, { run, revision: wanted, edition, mode = "standard", seed = randomSeed() }) {
  const offered = editions.find(({ rules }) => !edition || rules.id === edition);
  return run || wanted || !offered ? null : Replica.fresh(offered, { mode, seed });
}

/**
 * Asks for this same page again. The service worker stands in only for a navigation.
 * @returns {Promise<Boot | Shell | Document | "slow" | "unreachable">} A document is the server's refusal.
 */
async function askServer() {
  const signal = timeoutSignal(PATIENCE_MS);
  try {
    const response = await fetch(location.href, { signal, headers: AS_PLAYER });
    if (response.redirected) location.replace(response.url);
    if (response.status >= 500) return "unreachable";
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return JSON.parse(page.querySelector("#boot")?.textContent ?? "null") ?? page;
  } catch {
    return signal.aborted ? "slow" : "unreachable";
  }
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) => Object.assign(create("button", "", label), { onclick });

const explanation = create("main", "question no-run");
const gameParts = findAll("main");

/**
 * Shows this in place of the game.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} choices
 */
export function explain(title, text, choices) {
  const home = create("a", "button", gettext("Back to the game"), { href: SITE_PATH });
  const [heading, row] = [Object.assign(create("h1", "", title), { tabIndex: -1 }), create("div", "choices")];
  row.append(...choices, ...(location.pathname === SITE_PATH ? [] : [home]));
  explanation.replaceChildren(heading, create("p", "", text), row);
  loadFile("play/no-run.css");
  for (const part of gameParts) part.hidden = true;
  document.body.append(explanation);
  document.title = `${title} · Block Fit`;
  heading.focus();
}

/**
 * @param {Shell} shell
 * @param {Feature[]} features
 * @returns {Promise<Opening>} It stays pending if there is nothing to open.
 */
export async function runToOpen(shell, features) {
  const store = new RunStore(storage);
  store.correctTimes();
  const known = await scopeOfAddress(store, features);
  const scope = known ?? {};
  const reloaded = known && reloadedRun(store, known, runBeforeReload);
  const latest = known && heldRun(store, known, features);
  const ended = !reloaded && latest && isOldEnding(latest, scope) ? latest : null;
  const held = reloaded ?? (ended ? null : latest);
  const successor = ended && newRun(shell, { edition: ended.edition.id, mode: ended.summary.mode });
  const own = held ?? successor ?? (known && newRun(shell, known));

  /** @type {(replica: Replica) => Opening} */
  const openOwn = (replica) => {
    if (!held || Object.keys(scope).length > 0) replica.touched = store.correctTimes();
    if (shell.isUnknown) replica.owner = "";
    return [replica, { offered: shell.editions.find(({ rules }) => rules.id === replica.edition.id) }];
  };
  // Another device may have a later run, so an address that asks for the latest is worth a wait.
  const asksForLatest = scope.kind === "" && scope.seed === undefined;
  if (held && (reloaded || !asksForLatest || held.pending.length > 0)) return openOwn(held);

  /** @type {Opening} */
  const opening = await new Promise((open) => {
    const label = held ? gettext("Play the game on this device") : gettext("Start a new game");
    const instead = own ? [button(label, () => open(openOwn(own)))] : [];
    const retry = button(gettext("Try again"), () => location.reload());
    let isOver = false;
    for (const choice of instead) choice.addEventListener("click", () => (isOver = true));
    const waiting = setTimeout(
      () => explain(gettext("Fetching your game…"), gettext("The server is slow to answer."), instead),
      UNNOTICED_MS,
    );
    const askedAt = Date.now();
    (shell.isUnknown ? Promise.resolve(shell) : askServer()).then((answer) => {
      clearTimeout(waiting);
      if (isOver) return;
      if (typeof answer === "string") {
        if (own && !latest && answer === "unreachable" && scope.kind === "") {
          const text = gettext("The server is out of reach, so this is a new game. Your others are safe.");
          storage.set("notice", { kind: "onward", text, address: "", label: "" });
        }
        if (own && (held || answer === "unreachable")) return open(openOwn(own));
        const why = gettext("This game is not on this device, and the server is not answering.");
        explain(gettext("The game cannot be opened"), why, [retry, ...instead]);
      } else if (answer instanceof Document)
        explain(
          answer.querySelector("h1")?.textContent ?? "",
          answer.querySelector("main p")?.textContent ?? "",
          [retry],
        );
      else if ("session" in answer) open([resumeRun(store, answer, askedAt, runBeforeReload), answer]);
      else
        explain(
          gettext("No such game"),
          gettext(
            "This is not one of your games. If it is on another device of yours, link the two in Settings.",
          ),
          [],
        );
    });
  });
  explanation.remove();
  for (const part of gameParts) part.hidden = false;
  return opening;
}
