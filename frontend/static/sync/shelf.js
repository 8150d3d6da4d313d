/** The runs that this browser holds, so that it can open and play them with no server. */

import { Archive } from "./archive.js";
import { lineFrom } from "./branches.js";
import { Outbox } from "./outbox.js";
import { Replica } from "./replica.js";

/** @import {SafeStorage} from "./storage.js" */
/** @import {Command, Header, Point, Scope} from "./types.js" */
/** @typedef {{header: Header, confirmed: Point, ms: number, touched: number, owner: string}} Snapshot */

/** Besides each edition's latest run and any with unsent moves. */
const RECENT_RUNS_KEPT = 12;

export class Shelf {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.outbox = new Outbox(storage);
    this.archive = new Archive(storage);
    storage.makeRoom = () => this.tidy(1);
  }

  /**
   * The held runs within a scope, the one last chosen or moved in first.
   * @param {Scope} scope
   * @returns {Snapshot[]}
   */
  list(scope = {}) {
    const fields = /** @type {(keyof Scope)[]} */ (Object.keys(scope));
    return this.#storage
      .keys("run:")
      .map((key) => this.#storage.get(key))
      .filter((held) => held && fields.every((field) => (held.header[field] ?? "") === scope[field]))
      .sort((one, other) => other.touched - one.touched);
  }

  /** @param {string} id */
  load(id) {
    /** @type {Snapshot | undefined} */
    const held = this.#storage.get(`run:${id}`);
    const rules = held && this.#storage.get(`rules:${held.header.revision}`);
    if (!rules) return null;
    const { header, confirmed, ms, touched, owner } = held;
    const replica = Object.assign(new Replica(header, rules, confirmed), { ms, touched, owner });
    this.catchUp(replica);
    return replica;
  }

  /**
   * Extends a replica with whatever this browser holds beyond it.
   * @param {Replica} replica
   */
  catchUp(replica) {
    const { seq, prev } = replica.next;
    const held = [...this.archive.read(replica.id, seq - 1), ...this.outbox.list(replica.id)];
    const line = lineFrom(seq - 1, prev, held);
    for (const command of line) {
      if (replica.extend(command)) replica.touched = Math.max(replica.touched, command.at ?? 0);
    }
    return line.length > 0;
  }

  /** @param {Replica} replica */
  save({ id, header, edition, confirmed, ms, touched, owner }) {
    this.#storage.set(`run:${id}`, { header, confirmed, ms, touched, owner });
    const rulesKey = `rules:${header.revision}`;
    if (!this.#storage.get(rulesKey)) this.#storage.set(rulesKey, edition.spec);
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
   * Files commands that the server has confirmed. They leave the outbox last, so a crash cannot lose them.
   * @param {Replica} replica
   * @param {Command[]} commands
   */
  settle(replica, commands) {
    this.archive.write(replica.id, commands);
    this.save(replica);
    for (const command of commands) this.outbox.remove(replica.id, command);
  }

  /**
   * Holds a new practice run that starts with some of another's commands.
   * @param {Pick<Replica, "header" | "edition">} source
   * @param {string} id
   * @param {Command[]} shared The start of the source's log.
   * @param {Command[]} own Commands that follow them.
   */
  addFork(source, id, shared, own) {
    const header = {
      ...source.header,
      run: id,
      practice: true,
      kind: "",
      fork: { run: source.header.run, seq: shared.length },
    };
    const fork = this.load(id) ?? new Replica(header, source.edition.spec);
    this.archive.write(id, shared);
    // Without their times, rescued moves cannot make the fork the current run.
    for (const { at: _, ...command } of own) this.outbox.add(id, command);
    this.save(fork);
    this.catchUp(fork);
    return fork;
  }

  /**
   * Whether all that is needed to resume this run would outlive the tab.
   * @param {Replica} replica
   */
  isDurable({ id, header }) {
    return [`move:${id}`, `run:${id}`, `rules:${header.revision}`].every((key) =>
      this.#storage.isDurable(key),
    );
  }

  /**
   * Whether the held log goes further than the server is known to.
   * @param {Snapshot} held
   */
  holdsMore({ header, confirmed }) {
    return this.archive.read(header.run, confirmed.seq).length > 0;
  }

  /** Drops older runs that the server has whole. */
  tidy(keep = RECENT_RUNS_KEPT) {
    const unsent = this.outbox.runs();
    const editions = new Set();
    for (const [index, held] of this.list().entries()) {
      const { header } = held;
      const isLatest = keep > 1 && !editions.has(header.edition);
      editions.add(header.edition);
      if (index < keep || isLatest || unsent.has(header.run) || this.holdsMore(held)) continue;
      this.#storage.remove(`run:${header.run}`);
      this.archive.remove(header.run);
    }
  }
}
