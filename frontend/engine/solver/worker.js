/** The thread that solves and makes puzzles, so that neither holds up the page. */

import { answerQuestions } from "../coach/answering.js";
import { buildEdition } from "../rules/edition.js";
import { makePuzzle } from "./endless.js";
import { answerFor } from "./solver.js";

answerQuestions(({ rules, setup, position, level, seed }) => {
  const edition = buildEdition(rules);
  return setup ? answerFor(edition, setup, position) : makePuzzle(edition, level, seed);
});
