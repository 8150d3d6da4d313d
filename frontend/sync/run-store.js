/** The runs that this browser holds, so that it can open and play them with no server. */

import { isAssisted } from "../engine/rules/run.js";
import { hasGoal, setupKey } from "../engine/rules/setup.js";
import { Archive } from "./archive.js";
import { continuationOf } from "./chains.js";
import { lacksRulesFor } from "./load-thing-rules.js";
import { Outbox } from "./outbox.js";
import { ORDINARY, Replica } from "./replica.js";
import { oldRunIn, removeOldRun, upgradedRun } from "./upgrade.js";

/** @import {SafeStorage} from "./storage.js" */
/** @import {Command, Summary, LogEnd, Notes, Scope} from "./types.js" */
/** @typedef {{summary: Summary, confirmed: LogEnd, ms: number, touched: number, owner: string}} Snapshot */

/** Besides each edition's latest run and any with unsent moves. */
const RECENT_RUNS_KEPT = 12;

/** @param {string} id */
const keyFor = (id) => `held:${id}`;

/** @type {(summary: Summary, scope: Scope) => boolean} */
const isWithin = (summary, { setup, ...plain }) =>
  Object.entries(plain).every(([field, value]) => summary[/** @type {keyof Scope} */ (field)] === value) &&
  ("run" in plain || setupKey(summary.setup) === setupKey(setup));

export class RunStore {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.outbox = new Outbox(storage);
    this.archive = new Archive(storage);
    storage.makeRoom = () => this.tidy(1);
  }

  /** Every held run, the one last chosen or moved in first. */
  all() {
    const ids = this.#storage.keys("").flatMap((key) => /^held:(.+)/.exec(key)?.[1] ?? oldRunIn(key) ?? []);
    return [...new Set(ids)]
      .flatMap((id) => this.#read(id) ?? [])
      .sort((one, other) => other.touched - one.touched);
  }

  /** @param {Scope} scope */
  list(scope = {}) {
    return this.all().filter(({ summary }) => isWithin(summary, scope));
  }

  /**
   * @param {string} id
   * @param {() => void} [onLate] Called if the run is null only for now, as its rules have yet to load.
   * @returns {Replica | null}
   */
  load(id, onLate) {
    const held = this.#read(id);
    const rules = held && this.#storage.get(`rules:${held.summary.revision}`);
    if (!held || !rules) return null;
    const { summary, confirmed, ms, touched, owner } = held;
    if (lacksRulesFor(summary.setup)) {
      onLate?.();
      return null;
    }
    const replica = Object.assign(new Replica(summary, rules, confirmed), { ms, touched, owner });
    this.catchUp(replica);
    return replica;
  }

  /**
   * @param {string} id
   * @returns {Notes}
   */
  notesOf(id) {
    return this.#storage.get(`notes:${id}`) ?? {};
  }

  /**
   * Notes have a key of their own, as every tab on a run keeps saving its own view of the rest.
   * @param {string} id
   * @param {Notes} changes
   */
  note(id, changes) {
    this.#storage.set(`notes:${id}`, { ...this.notesOf(id), ...changes });
  }

  /**
   * The held runs that a practice run came after: its source, and first tries at the same deal or setup.
   * @param {Pick<Replica, "summary">} replica
   */
  originalsOf({ summary: { edition, seed, setup, fork } }) {
    return this.list({ edition, seed, setup })
      .map(({ summary }) => summary)
      .filter(({ run, practice }) => run === fork?.run || !(practice || fork?.rescued))
      .map(({ run }) => run);
  }

  /**
   * Tells a fresh replica how far this browser's other runs on its deal or setup have gone.
   * @param {Replica} replica
   */
  noteRehearsals(replica) {
    if (replica.run.practice) return;
    const { edition, seed, setup } = replica.summary;
    for (const { summary } of this.list(setup?.pieces ? { edition, setup } : { edition, seed, setup })) {
      const other = summary.run === replica.id ? null : this.load(summary.run);
      if (!other) continue;
      // Help shows the next move.
      const shown = other.reach + +(other.run.started && isAssisted(other.run) && !isAssisted(replica.run));
      // On a setup even a hint counts, as it gives the answer away.
      replica.rehearsed = Math.max(replica.rehearsed, shown, +Boolean(setup && other.next.seq > 1));
    }
  }

  /**
   * Where a fork left its source. For one made on another device, that shows only in the commands they share.
   * @param {Replica} replica
   */
  forkOf(replica) {
    const { fork, practice } = replica.summary;
    if (fork || !practice) return fork;
    const own = this.archive.read(replica.id);
    return this.originalsOf(replica)
      .map((run) => ({
        run,
        seq: this.archive.read(run).filter(({ seq, id }) => own[seq - 1]?.id === id).length,
      }))
      .find(({ seq }) => seq > 0);
  }

  /**
   * Extends a replica with whatever this browser holds beyond it.
   * @param {Replica} replica
   */
  catchUp(replica) {
    const { seq, prev } = replica.next;
    const held = [...this.archive.read(replica.id, seq - 1), ...this.outbox.list(replica.id)];
    const chain = continuationOf(seq - 1, prev, held);
    for (const command of chain) {
      if (!replica.extend(command)) continue;
      const { at = 0 } = command;
      if (at <= Date.now()) replica.touched = Math.max(replica.touched, at);
      // Made before the clock was set back. Left alone, it would count as new when its time came.
      else this.outbox.add(replica.id, Object.assign(command, { at: this.touchedOf(replica) }));
    }
    return chain.length > 0;
  }

  /**
   * Once the clock has been set back, runs touched in the future move into the past, in their order.
   * @returns {number} The time now, which no held run is later than.
   */
  correctTimes() {
    const [held, now] = [this.all(), Date.now()];
    const ahead = held.filter(({ touched }) => touched > now).reverse();
    if (ahead.length === 0) return now;
    const unsent = this.outbox.runs();
    // The server knows when it was sent a run, so that gets the earliest time that it can have.
    const isKnown = ahead.every(({ summary, owner }) => owner && !unsent.has(summary.run));
    const earliest = isKnown ? (held[ahead.length]?.touched ?? 0) + 1 : Infinity;
    const first = Math.min(earliest, now - ahead.length);
    for (const [index, snapshot] of ahead.entries())
      this.#storage.set(keyFor(snapshot.summary.run), { ...snapshot, touched: first + index });
    return now;
  }

  /**
   * When a replica was touched, corrected if the clock has been set back since.
   * @param {Replica} replica
   */
  touchedOf(replica) {
    if (replica.touched > Date.now()) {
      this.correctTimes();
      replica.touched = this.#read(replica.id)?.touched ?? 0;
    }
    return replica.touched;
  }

  /** @param {Replica} replica */
  save(replica) {
    const { summary, edition, confirmed, ms, owner } = replica;
    const touched = this.touchedOf(replica);
    this.#storage.set(keyFor(replica.id), { summary, confirmed, ms, touched, owner });
    const rulesKey = `rules:${summary.revision}`;
    if (!this.#storage.get(rulesKey)) this.#storage.set(rulesKey, edition.rules);
  }

  /**
   * Puts a replica's newest command in the outbox, with all that it builds on: another tab may have
   * tidied the run away, or moved its earlier commands into a fork.
   * @param {Replica} replica
   */
  addNewest(replica) {
    const { id, pending } = replica;
    const isJoined = pending.length > 1 && this.outbox.has(id, pending[pending.length - 2]);
    if (!isJoined) this.save(replica);
    for (const command of pending.slice(isJoined ? -1 : 0)) this.outbox.add(id, command);
  }

  /**
   * Stores commands that the server has confirmed. They leave the outbox last, so a crash cannot lose them.
   * @param {Replica} replica
   * @param {Command[]} commands
   */
  settle(replica, commands) {
    this.archive.write(replica.id, commands);
    this.save(replica);
    for (const command of commands) this.outbox.remove(replica.id, command);
  }

  /**
   * Holds a new run that starts with some of another's commands. It is practice, unless it rescues moves.
   * @param {Pick<Replica, "summary" | "edition" | "isRescuable">} source
   * @param {string} id
   * @param {Command[]} shared The start of the source's log.
   * @param {Command[]} own Commands that follow them. With none, it takes back the source's later moves.
   */
  addFork(source, id, shared, own) {
    const rescued = own.length > 0 && source.isRescuable;
    const summary = {
      ...source.summary,
      run: id,
      ...(!rescued && {
        practice: true,
        ...(!source.summary.match && { kind: "", allows: ORDINARY.allows }),
      }),
      rewound: source.summary.rewound || (source.summary.mode === "pure" && !own.length && shared.length > 0),
      fork: { run: source.summary.run, seq: shared.length, ...(rescued && { rescued }) },
    };
    const fork = this.load(id) ?? new Replica(summary, source.edition.rules);
    // Without `at`, copied and rescued moves cannot make the fork the current run.
    this.archive.write(
      id,
      shared.map(({ at: _, ...command }) => command),
    );
    for (const { at, ...command } of own) this.outbox.add(id, { made: at, ...command });
    this.save(fork);
    this.catchUp(fork);
    return fork;
  }

  /**
   * Whether all that is needed to resume this run would outlive the tab.
   * @param {Replica} replica
   */
  isDurable({ id, summary }) {
    return [`move:${id}`, keyFor(id), `rules:${summary.revision}`].every((key) =>
      this.#storage.isDurable(key),
    );
  }

  /**
   * Whether the held log goes further than the server is known to.
   * @param {Snapshot} held
   */
  holdsMore({ summary, confirmed }) {
    return this.archive.read(summary.run, confirmed.seq).length > 0;
  }

  /** Drops older runs that the server has whole. */
  tidy(keep = RECENT_RUNS_KEPT) {
    const unsent = this.outbox.runs();
    const editions = new Set();
    let [games, setups] = [0, 0];
    for (const held of this.all()) {
      const { summary } = held;
      // Counted apart, so that a sitting of puzzles pushes out no game.
      const index = hasGoal(summary) ? setups++ : games++;
      const isLatest = keep > 1 && !hasGoal(summary) && !editions.has(summary.edition);
      if (isLatest) editions.add(summary.edition);
      if (index < keep || isLatest || unsent.has(summary.run) || this.holdsMore(held)) continue;
      this.#storage.remove(keyFor(summary.run));
      removeOldRun(this.#storage, summary.run);
      this.#storage.remove(`notes:${summary.run}`);
      this.archive.remove(summary.run);
    }
  }

  /** @param {string} id */
  #read(id) {
    return upgradedRun(this.#storage, id, keyFor(id));
  }
}
