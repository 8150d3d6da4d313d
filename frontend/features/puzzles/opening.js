/** Opens a puzzle's address on a game page that has no session: the offline copy, or a new endless puzzle. */

import { decodeSetup, readCode } from "../../engine/rules/setup-code.js";
import { create, find, setText } from "../../lib/dom.js";
import { addressOfCode } from "../../lib/open-puzzle.js";
import { SITE_PATH, storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { explain } from "../../play/offline.js";
import { runOnSetup } from "../../sync/resume.js";
import { RunStore } from "../../sync/run-store.js";
import { learnEndless } from "./endless.js";
import { nextEndlessPuzzle } from "./endless-play.js";
import { ownPuzzles } from "./own-list.js";
import { marks } from "./progress.js";
import { openStage } from "./stage-opening.js";

/** @import {Replica} from "../../sync/replica.js" */
/** @import {PuzzleAbout, Shell} from "../../sync/types.js" */
/** @typedef {Shell & {puzzle?: PuzzleAbout & {endless?: import("./endless.js").ServedEndless}, journey?: Record<string, {code: string, about: PuzzleAbout}>}} PuzzleShell */
/** @typedef {[Replica, {puzzle: PuzzleAbout}] | {title: string, text: string}} Opened The run, or why there is none. */

const map = `${SITE_PATH}puzzles/`;

/** @type {(store: RunStore, shell: PuzzleShell) => Promise<Opened>} */
async function openEndless(store, { editions: [edition], puzzle }) {
  learnEndless(puzzle?.endless);
  setText(find(".message span"), gettext("Making the next puzzle…"));
  try {
    const { setup, start } = await nextEndlessPuzzle(store, edition.rules);
    return [runOnSetup(store, edition, setup, start), { puzzle: { source: "endless", map } }];
  } catch {
    return {
      title: gettext("No puzzle could be made"),
      text: gettext("Check your connection, and try again."),
    };
  }
}

/**
 * The offline copy leaves out what depends on the player, or would be repeated for every puzzle.
 * @type {(about: PuzzleAbout, journey: NonNullable<PuzzleShell["journey"]>) => PuzzleAbout}
 */
function withChapter(about, journey) {
  if (!about.chapter) return about;
  const [puzzles, entries] = [Object.values(journey), marks.all()];
  const own = puzzles.filter((puzzle) => puzzle.about.chapter?.id === about.chapter?.id);
  const start = puzzles.indexOf(own[0]);
  const others = [...puzzles.slice(start + own.length), ...puzzles.slice(0, start)];
  const following = others.find(({ code }) => !entries.get(code)?.mark);
  const next = following ? `${map}${following.about.id}/` : null;
  return { ...about, chapter: { ...about.chapter, codes: own.map(({ code }) => code), next } };
}

/** @type {(code: string, shell: PuzzleShell) => PuzzleAbout} */
function aboutCode(code, { journey = {} }) {
  const known = Object.values(journey).find((puzzle) => puzzle.code === code);
  if (known) return withChapter(known.about, journey);
  const [codes, entries] = [ownPuzzles.listed.map((puzzle) => puzzle.code), marks.all()];
  if (!codes.includes(code)) return { source: "shared", map };
  const following = codes.find((other) => other !== code && !entries.get(other)?.mark);
  return { source: "own", map, next: following ? addressOfCode(following) : null };
}

/** @type {(store: RunStore, shell: PuzzleShell, code: string) => Opened} */
function openCode(store, shell, code) {
  const revision = readCode(code)?.revision ?? "";
  const rules =
    shell.editions.find((edition) => edition.revision === revision)?.rules ??
    storage.get(`rules:${revision}`);
  const setup = rules && decodeSetup(rules, code);
  if (setup) return [runOnSetup(store, { revision, rules }, setup), { puzzle: aboutCode(code, shell) }];
  if (revision && !rules)
    return {
      title: gettext("The puzzle cannot be opened"),
      text: gettext("Its edition is not on this device, and the server is not answering."),
    };
  return {
    title: gettext("This puzzle’s link is damaged"),
    text: gettext("Part of it is missing or has changed. Ask for the link again, and copy all of it."),
  };
}

/** @type {(store: RunStore, shell: PuzzleShell) => Promise<Opened>} */
async function openAddress(store, shell) {
  if ("stages" in shell)
    return openStage(store, /** @type {import("./stage-opening.js").StageShell} */ (shell));
  const [name, linked = ""] = location.pathname.slice(map.length).split("/");
  if (name === "endless") return openEndless(store, shell);
  const code = name === "shared" ? linked : shell.journey?.[name]?.code;
  if (code !== undefined) return openCode(store, shell, code);
  return { title: gettext("No such puzzle"), text: gettext("There is no puzzle at this address.") };
}

/**
 * @param {PuzzleShell} shell
 * @returns {Promise<[Replica, {puzzle: PuzzleAbout}]>} It stays pending if there is nothing to open.
 */
export async function puzzleToOpen(shell) {
  const store = new RunStore(storage);
  const opened = await openAddress(store, shell);
  if (Array.isArray(opened)) {
    opened[0].touched = store.correctTimes();
    return opened;
  }
  const toMap = create("a", "button", gettext("See all puzzles"), { href: map });
  explain(opened.title, opened.text, [toMap]);
  return new Promise(() => {});
}
