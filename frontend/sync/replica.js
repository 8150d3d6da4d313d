/** A run as this tab sees it: what the server has confirmed, plus the commands still on their way. */

import { buildEdition } from "../engine/rules/edition.js";
import { applyCommand, isAssisted, startRun } from "../engine/rules/run.js";
import { randomRunId, randomSeed } from "./ids.js";

/** @import {Edition, EditionSpec} from "../engine/rules/edition.js" */
/** @import {Run} from "../engine/rules/run.js" */
/** @import {Command, Summary, LogEnd, Session} from "./types.js" */

/**
 * @param {Edition} edition
 * @param {Run} run
 * @param {Pick<Command, "op" | "slot" | "row" | "col" | "seen">} command
 */
const applyLogged = (edition, run, { op, slot = -1, row = -1, col = -1, seen }) =>
  applyCommand(edition, seen ? { ...run, practice: true } : run, op, [slot, row, col]);

/** @param {Run} run */
const reachOf = ({ position, line, cursor }) => position.placements + line.length - cursor;

/** @type {(session: Session) => LogEnd} */
export const logEndOf = ({ seq, last, live }) => ({ seq, last, run: live });

/** @type {(one: any, other: any) => boolean} */
const isSame = (one, other) =>
  one && other && typeof one === "object"
    ? Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]))
    : one === other;

/** @type {Omit<Summary, "run" | "edition" | "revision" | "seed">} */
export const ORDINARY = {
  mode: "standard",
  setup: null,
  level: 0,
  first_tries: 0,
  kind: "",
  allows: { restart: true, local_resume: true, free_help: true },
  practice: false,
  rewound: false,
};

export class Replica {
  /** @type {Command[]} */
  pending = [];
  /** Total active time. */
  ms = 0;
  /** When the player last chose it or moved in it, on this browser's clock. */
  touched = 0;
  /** The player for whom the server was last seen to have it. */
  owner = "";
  /** The most placements that another of the player's runs on this deal or setup is known to have had. */
  rehearsed = 0;

  /**
   * @param {Pick<Summary, "run" | "edition" | "revision" | "seed"> & Partial<Summary>} summary
   * @param {EditionSpec} rules
   * @param {LogEnd} [confirmed]
   */
  constructor(summary, rules, confirmed) {
    /** @type {Summary} */
    this.summary = { ...ORDINARY, ...summary };
    this.id = summary.run;
    this.edition = buildEdition(rules);
    const { mode, seed } = this.summary;
    this.confirmed = confirmed ?? { seq: 0, last: "", run: startRun(this.edition, mode, seed, summary) };
    /** What the page shows. */
    this.run = this.confirmed.run;
  }

  /**
   * An ordinary run that only this browser knows of yet. Its seed is random unless one is given.
   * @param {{revision: string, rules: EditionSpec}} edition
   * @param {Partial<Summary>} fields
   */
  static fresh({ revision, rules }, fields) {
    const summary = { run: randomRunId(), edition: rules.id, revision, seed: randomSeed() };
    return new Replica({ ...summary, ...fields }, rules);
  }

  /** @param {Session} session */
  static of(session) {
    const { run, edition, revision, mode, seed, setup, level, first_tries, kind, allows, match } = session;
    const [practice, rewound] = [session.born_practice, session.live.rewound];
    const summary = { run, edition, revision, mode, seed, setup, level, first_tries, kind, allows };
    const replica = new Replica(
      { ...summary, practice, rewound, ...(match && { match }) },
      session.rules,
      logEndOf(session),
    );
    replica.ms = session.ms;
    replica.noteRehearsed(session);
    replica.owner = session.age === undefined ? "" : session.player;
    return replica;
  }

  /** The `seq` and `prev` that the next command must have. */
  get next() {
    const newest = this.pending.at(-1);
    return { seq: (newest?.seq ?? this.confirmed.seq) + 1, prev: newest?.id ?? this.confirmed.last };
  }

  /** How many placements it has had at the furthest, as far as its undo and redo lines show. */
  get reach() {
    return reachOf(this.run);
  }

  /** @param {Session} session */
  noteRehearsed({ rehearsed, live }) {
    if (rehearsed) this.rehearsed = Math.max(this.rehearsed, reachOf(live) + 1);
  }

  /** Whether moves that lose a conflict keep their standing. A race or a match has one result, so there the
   * first moves to reach the server decide. */
  get isRescuable() {
    return this.summary.allows.local_resume && !this.summary.match;
  }

  /** Whether it is practice, or will be from its next placement. */
  get isPractice() {
    const { practice, over, setup, started } = this.run;
    return practice || (!over && !(setup && started) && this.rehearsed > this.reach);
  }

  /** Whether help would cost it a ranking that it can still reach. */
  get isPostable() {
    const { run, summary } = this;
    return !summary.allows.free_help && !run.over && !this.isPractice && !isAssisted(run);
  }

  /**
   * Whether that command is the confirmed one, or one of those pending.
   * @param {number} seq
   * @param {string} id
   */
  includes(seq, id) {
    const ahead = seq - this.confirmed.seq;
    return id === (ahead === 0 ? this.confirmed.last : this.pending[ahead - 1]?.id);
  }

  /**
   * Adds a command to the pending ones, if it is the next and the rules take it.
   * @param {Command} command
   */
  extend(command) {
    const { seq, prev } = this.next;
    if (command.seq !== seq || command.prev !== prev) return null;
    const applied = applyLogged(this.edition, this.run, command);
    if (!applied.run) return null;
    this.pending.push(command);
    this.run = applied.run;
    this.ms = Math.max(this.ms, command.ms);
    return applied;
  }

  /**
   * Counts the pending commands up to `seq` as confirmed, and returns them.
   * @param {number} seq
   */
  confirm(seq) {
    const commands = this.pending.splice(0, seq - this.confirmed.seq);
    for (const command of commands) {
      const run = applyLogged(this.edition, this.confirmed.run, command).run ?? this.confirmed.run;
      this.confirmed = { seq: command.seq, last: command.id, run };
    }
    return commands;
  }

  /**
   * Starts again from the server's word, keeping as much of `chain` as the rules take.
   * @param {LogEnd} confirmed
   * @param {Command[]} chain
   */
  rebase(confirmed, chain) {
    // Replaying a long outbox on every reconnection would stall the page.
    if (chain === this.pending && isSame(confirmed, this.confirmed)) return true;
    this.confirmed = confirmed;
    this.run = confirmed.run;
    this.pending = [];
    return chain.every((command) => this.extend(command));
  }
}
