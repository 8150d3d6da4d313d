/** Plays runs and keeps the record, as the page does. Mirrors player.py. */

import { advanceRecord, EMPTY_RECORD } from "../../frontend/engine/rules/record.js";
import { applyCommand, publicState, startRun } from "../../frontend/engine/rules/run.js";

export class Player {
  record = EMPTY_RECORD;

  constructor(edition) {
    this.edition = edition;
  }

  get state() {
    return publicState(this.edition, this.run);
  }

  start(seed, mode = "standard", options = {}) {
    this.run = startRun(this.edition, mode, seed, options);
    return this;
  }

  /** A command is an op's name or a [slot, row, col]. Returns the code that refused it, or null. */
  attempt(command) {
    const [op, placement] = Array.isArray(command) ? ["place", command] : [command];
    const { run, outcome, refused } = applyCommand(this.edition, this.run, op, placement);
    this.outcome = outcome ?? null;
    if (refused) return refused;
    this.run = run;
    this.record = advanceRecord(this.edition, this.record, run, outcome);
    return null;
  }

  play(...commands) {
    for (const command of commands) {
      const refused = this.attempt(command);
      if (refused) throw new Error(`${command} was refused with ${refused}`);
    }
    return this;
  }
}
