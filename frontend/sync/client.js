/** The run on show. Its moves take effect at once and are kept in storage, from where they are sent. */

import { advanceRecord } from "../engine/rules/record.js";
import { noteGains } from "./gains.js";
import { randomCommandId, randomRunId } from "./ids.js";
import { RecordBook } from "./records.js";
import { Replica } from "./replica.js";
import { runOnSetup } from "./resume.js";
import { RunStore } from "./run-store.js";
import { Senders } from "./sending/senders.js";

/** @import {Outcome, Placement} from "../engine/rules/position.js" */
/** @import {Setup} from "../engine/rules/setup.js" */
/** @import {Mode, Op} from "../engine/rules/run.js" */
/** @import {Channel} from "./sending/senders.js" */
/** @import {SafeStorage} from "./storage.js" */
/** @import {Boot, Command, EndlessStart, Notice} from "./types.js" */

export class Client {
  #transport;
  #offered;
  #isWatching;
  /** @type {(outcome?: Outcome | null) => void} Called when the run, record or save state may have changed. */
  onChange = () => {};
  /** @type {(notice: Notice) => void} */
  onNotice = () => {};

  /**
   * @param {SafeStorage} storage
   * @param {Channel} transport
   * @param {Replica} replica The run to show.
   * @param {Partial<Boot> & {isWatching?: boolean}} page A watcher's commands do not make its run the current one.
   */
  constructor(storage, transport, replica, { session, offered, isWatching = false }) {
    this.#transport = transport;
    this.#offered = offered;
    this.#isWatching = isWatching;
    this.store = new RunStore(storage);
    this.records = new RecordBook(storage);
    /** The run on show. */
    this.replica = replica;
    /** @type {Senders} */
    this.senders = new Senders(storage, transport, this);
    if (session) this.records.mergeFromServer(session.edition, session.record);
    if (session?.run === replica.id) replica.noteRehearsed(session);
    this.show(replica);
    this.senders.startUnsent();
  }

  get record() {
    return this.records.get(this.replica.summary.edition);
  }

  /** The best of the shown run's own mode. */
  get best() {
    return this.record.mode_bests[this.replica.summary.mode] ?? 0;
  }

  /** Whether the shown run is known to have set that best, and not merely equalled it. */
  get holdsBest() {
    return this.store.notesOf(this.replica.id).best === this.best;
  }

  get isPractice() {
    return this.replica.isPractice;
  }

  get isIdle() {
    return this.senders.isIdle;
  }

  get saveState() {
    return this.senders.saveState;
  }

  /**
   * Makes a command in the shown run. Returns null if the rules refuse it.
   * @param {Op} op
   * @param {Placement} [placement]
   */
  play(op, placement) {
    const { replica } = this;
    const [slot, row, col] = placement ?? [];
    const ms = Math.round(replica.ms);
    // Reading every held run would slow each move, so that is left to the heartbeat unless this run shows the need.
    this.store.touchedOf(replica);
    const at = this.#isWatching ? undefined : Date.now();
    const seen = (op === "place" && !replica.run.practice && replica.isPractice) || undefined;
    const command = { ...replica.next, id: randomCommandId(), op, slot, row, col, ms, at, seen };
    const applied = replica.extend(command);
    if (!applied) return null;
    replica.touched = at ?? replica.touched;
    this.store.addNewest(replica);
    const before = this.record;
    const after = advanceRecord(replica.edition, before, applied.run, applied.outcome);
    if (applied.outcome) noteGains(this.store, replica, before, after);
    this.records.merge(replica.summary.edition, after);
    this.senders.of(replica.id)?.send();
    return applied;
  }

  /**
   * Starts another run of the same edition, on a random seed.
   * @param {Mode} mode
   */
  newGame(mode = this.replica.summary.mode) {
    const { edition } = this.replica.summary;
    const rules = this.#offered?.rules.id === edition ? this.#offered : this.#edition;
    this.#choose(Replica.fresh(rules, { edition, mode }));
  }

  /**
   * Shows the run that this browser holds on a setup, or else a new one.
   * @param {Setup} setup
   * @param {Required<Boot>["offered"]} edition
   * @param {EndlessStart} [start] Makes a new run an endless puzzle.
   */
  startSetup(setup, edition = this.#edition, start = undefined) {
    const replica = runOnSetup(this.store, edition, setup, start);
    // A run that is on show or being sent has its replica already.
    this.#choose(this.senders.of(replica.id)?.replica ?? replica);
  }

  /** Starts a practice run on the same deal or setup. Unlike the `restart` command, this leaves the shown run as it is. */
  startDealAgain() {
    const { edition, mode, seed, setup, level } = this.replica.summary;
    this.#choose(Replica.fresh(this.#edition, { edition, mode, seed, setup, level, practice: true }));
  }

  /**
   * Shows a new practice run that starts with these commands of the shown one.
   * @param {Command[]} commands
   * @returns {Promise<void>} Resolves once the server has it, or has been tried in vain.
   */
  fork(commands) {
    this.#choose(this.store.addFork(this.replica, randomRunId(), commands, []));
    return this.untilTried();
  }

  /** Resolves once the server has every move, or has been tried in vain. */
  untilTried() {
    return this.senders.until(() => this.saveState !== "saving");
  }

  /** @param {Replica} replica */
  show(replica) {
    const previous = this.replica;
    const wasFailing = this.senders.of(previous.id)?.isFailing ?? false;
    if (previous !== replica) this.heartbeat();
    this.replica = replica;
    this.store.noteRehearsals(replica);
    this.store.save(replica);
    this.store.tidy();
    this.senders.start(replica, wasFailing);
    this.senders.stopIfDone(previous);
  }

  /** Saves the shown run's active time, and checks that nothing was missed. */
  heartbeat() {
    this.store.correctTimes();
    this.store.noteRehearsals(this.replica);
    this.store.save(this.replica);
    this.senders.of(this.replica.id)?.heartbeat();
    this.senders.startUnsent();
  }

  reopen() {
    this.senders.reopen();
  }

  stop() {
    this.senders.stop();
  }

  /** With no pushes to go by, follows the moves that another tab has stored. */
  followOtherTabs() {
    if (this.#transport.isLive || !this.store.catchUp(this.replica)) return;
    this.senders.of(this.replica.id)?.send();
    this.onChange();
  }

  get #edition() {
    return { revision: this.replica.summary.revision, rules: this.replica.edition.rules };
  }

  /** @param {Replica} replica */
  #choose(replica) {
    this.show(Object.assign(replica, { touched: this.store.correctTimes() }));
  }
}
