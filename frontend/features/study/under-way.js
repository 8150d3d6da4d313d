/** The player's matches and daily games that a study would be help in, whichever device they are on. */

import { isPositionFrom } from "../../engine/study/recognise.js";
import { loadModule } from "../../lib/load.js";
import { AS_PLAYER, PLAYER, SITE_PATH, storage } from "../../lib/site.js";
import { noteHelp } from "../../sync/help.js";
import { runToReview } from "../../sync/resume.js";
import { RunStore } from "../../sync/run-store.js";
import { timeoutSignal } from "../../sync/timeout.js";

/** @import {Study} from "../../engine/study/study.js" */
/** @import {Replica} from "../../sync/replica.js" */
/** @import {Boot} from "../../sync/types.js" */

/** How long the server's word holds: while a game is under way, and while none is. */
const [MOVING_MS, RESTING_MS] = [2000, 10_000];
/** An answer waits no longer for the server. */
const PATIENCE_MS = 3000;

export class UnderWay {
  #store = new RunStore(storage);
  /** @type {Boot["session"][]} */
  #sessions = [];
  /** When the server was last asked, and when it was asked for the answer that is held. */
  #askedAt = -Infinity;
  #knownAt = -Infinity;
  #asking = Promise.resolve();

  /** Resolves once the server has been heard lately, or has been tried in vain. */
  catchUp() {
    const age = Date.now() - this.#askedAt;
    if (age < 0 || age > (this.#sessions.length > 0 ? MOVING_MS : RESTING_MS)) this.#asking = this.#ask();
    return this.#asking;
  }

  async #ask() {
    const askedAt = Date.now();
    this.#askedAt = askedAt;
    try {
      const response = await fetch(`${SITE_PATH}study/under-way/`, {
        headers: AS_PLAYER,
        signal: timeoutSignal(PATIENCE_MS),
      });
      if (response.ok) [this.#sessions, this.#knownAt] = [(await response.json()).sessions, askedAt];
    } catch {
      // With no server, this browser's own games are all that can be known.
    }
  }

  /** @param {Study} study Those that have its position. */
  holding(study) {
    const held = this.#store.all().flatMap(({ summary }) => (summary.allows.free_help ? [] : summary.run));
    return [...new Set([...this.#sessions.map(({ run }) => run), ...held])].flatMap((id) => {
      const session = this.#sessions.find(({ run }) => run === id) ?? null;
      const replica = runToReview(this.#store, id, session);
      if (!replica?.isPostable) return [];
      const hasEndedElsewhere =
        !session &&
        replica.owner !== "" &&
        replica.pending.length === 0 &&
        replica.run.started &&
        replica.touched < this.#knownAt;
      return !hasEndedElsewhere && isPositionFrom(study, replica.edition, replica.run) ? replica : [];
    });
  }

  /** @param {Replica[]} replicas */
  countAsHelp(replicas) {
    for (const replica of replicas) noteHelp(this.#store, replica);
    loadModule(() => import("../../lib/send-outbox.js")).then(({ sendOutbox }) =>
      sendOutbox(PLAYER, storage),
    );
  }
}
