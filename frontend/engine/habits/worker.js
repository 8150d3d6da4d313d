/** Reports on finished games, in a thread of its own so that no hint waits for it. It works only while it is asked to. */

import { Planner } from "../coach/planner.js";
import { RunHistory } from "../coach/run-history.js";
import { weightsFor } from "../coach/trained.js";
import { buildEdition } from "../rules/edition.js";
import { reportOn } from "./report.js";

const SLICE_MS = 40;

/** @type {ReturnType<typeof reportOn>} */
let work;

// A question with a game begins on it. Any other goes on, and gets the report or null.
addEventListener("message", async ({ data: { id, game } }) => {
  try {
    if (game) {
      const weights = await weightsFor(game.revision).catch((error) =>
        postMessage({ id, problem: `${error}`, isNotLoaded: true }),
      );
      if (weights === undefined) return;
      const edition = buildEdition(game.rules);
      work = reportOn(new Planner(edition, weights, game.mode), new RunHistory(edition, game.seed, game.log));
    }
    const until = performance.now() + SLICE_MS;
    let step = work.next();
    while (!step.done && performance.now() < until) step = work.next();
    postMessage({ id, answer: step.value ?? null });
  } catch (error) {
    postMessage({ id, problem: `${error}` });
  }
});
