/**
 * Has the coach judge the finished games that lack a report. The server lists them, so it does not matter where or
 * when they were played, and a tab that closes loses only the game that it was on.
 */

import { NotLoaded, Thread } from "../engine/coach/thread.js";
import { AS_PLAYER, SITE_PATH } from "./site.js";

/** The coach rests for this long after a touch or a key. */
const QUIET_MS = 600;

const thread = new Thread(new URL("../engine/habits/worker.js", import.meta.url));
/** @type {Set<string>} Games that cannot be judged, which must not hold up the others. */
const passedOver = new Set();
let touchedAt = 0;
let rounds = Promise.resolve();

for (const type of ["pointerdown", "pointermove", "pointerup", "keydown"])
  addEventListener(
    type,
    (event) => {
      const isHovering = type === "pointermove" && !(/** @type {PointerEvent} */ (event).buttons);
      if (!isHovering) touchedAt = performance.now();
    },
    { capture: true, passive: true },
  );

async function untilQuiet() {
  while (performance.now() - touchedAt < QUIET_MS) await new Promise((wake) => setTimeout(wake, QUIET_MS));
}

async function nextGame() {
  const query = new URLSearchParams([...passedOver].map((run) => ["skip", run]));
  const response = await fetch(`${SITE_PATH}reports/next/?${query}`, { headers: AS_PLAYER });
  return (await response.json()).game;
}

/** @type {(game: object) => Promise<object | null>} Null if the coach fails on it. */
async function reportOn(game) {
  try {
    for (let question = /** @type {object} */ ({ game }); ; question = {}) {
      await untilQuiet();
      const report = await thread.ask(question);
      if (report) return report;
    }
  } catch (error) {
    if (error instanceof NotLoaded) throw error;
    return null;
  }
}

async function judgeAll() {
  for (let game = await nextGame(); game; game = await nextGame()) {
    const report = await reportOn(game);
    const body = JSON.stringify({ run: game.run, seq: game.seq, ...report });
    const sent =
      report && (await fetch(`${SITE_PATH}reports/`, { method: "POST", headers: AS_PLAYER, body }));
    if (!sent || sent.status === 400) passedOver.add(game.run);
    // With 409 the game has gone on meanwhile, and waits for its next ending.
    else if (sent.status !== 204 && sent.status !== 409) return;
  }
}

/** Resolves when no game waits, or the server is out of reach. They then wait for the next call. */
export function judgeGames() {
  rounds = rounds.then(judgeAll).catch(() => {});
  return rounds;
}
