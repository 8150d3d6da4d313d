/** The thread that solves and makes puzzles, so that neither holds up the page. */

import { buildEdition } from "../rules/edition.js";
import { makePuzzle } from "./endless.js";
import { answerFor } from "./solver.js";

addEventListener("message", ({ data: { id, rules, setup, position, level, seed } }) => {
  try {
    const edition = buildEdition(rules);
    postMessage({
      id,
      answer: setup ? answerFor(edition, setup, position) : makePuzzle(edition, level, seed),
    });
  } catch (error) {
    postMessage({ id, problem: `${error}` });
  }
});
