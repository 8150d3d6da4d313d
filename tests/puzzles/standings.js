/** Reads lists of endless tries as JSON, and prints the standing that each gives. For tests/quick/test_endless.py. */

import { readFileSync } from "node:fs";
import { standingFrom } from "../../frontend/sync/puzzles/endless-standing.js";

const standings = JSON.parse(readFileSync(0, "utf8")).map((tries) => standingFrom(tries));
console.log(JSON.stringify(standings.map(({ level, first_tries, best }) => [level, first_tries, best])));
