/** For test_differential.py: plays one player's runs from standard input, and prints a line for each command. */

import { readFileSync } from "node:fs";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { Player } from "./player.js";

const { rules, runs } = JSON.parse(readFileSync(0, "utf8"));
const player = new Player(buildEdition(rules));
const ascending = (seeds) => [...seeds].sort((one, other) => one - other);

for (const { seed, mode, options, commands } of runs) {
  player.start(seed, mode, options);
  for (const command of commands) {
    const refused = player.attempt(command);
    const { state, run, record, outcome } = player;
    const cleared = outcome?.cleared.map(({ kind, number, squares }) => [kind, number, squares]);
    const step = {
      refused,
      state,
      run,
      record: { ...record, finished: ascending(record.finished), clean: ascending(record.clean) },
      outcome: outcome && { ...outcome, cleared, placement: undefined, effects: undefined },
    };
    process.stdout.write(`${JSON.stringify(step)}\n`);
  }
}
