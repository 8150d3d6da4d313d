/** The browser's side of play. Moves take effect at once, are kept in storage, and reach the server when they can. */

import { advanceRecord } from "../engine/rules/record.js";
import { requestsAsDevice } from "./device.js";
import { noteGains } from "./gains.js";
import { randomCommandId, randomRunId, randomSeed } from "./ids.js";
import { RecordBook } from "./records.js";
import { Replica } from "./replica.js";
import { runOnSetup } from "./resume.js";
import { RunStore } from "./run-store.js";
import { Sender } from "./sender.js";

/** @import {Outcome, Placement} from "../engine/rules/position.js" */
/** @import {Setup} from "../engine/rules/setup.js" */
/** @import {Mode, Op} from "../engine/rules/run.js" */
/** @import {SenderContext} from "./sender.js" */
/** @import {Transport} from "./transport.js" */
/** @import {SafeStorage} from "./storage.js" */
/** @import {Boot, Command, Notice, SaveState} from "./types.js" */

export class Client {
  /** @type {Map<string, Sender>} The shown run's, and those of other runs until the server has them whole. */
  #senders = new Map();
  /** @type {(() => unknown)[]} */
  #checks = [];
  #isReady = false;
  #player = "";
  /** @type {"" | "asking" | "asked"} */
  #cookie = "";
  #storage;
  #transport;
  #offered;
  #isWatching;
  /** @type {SenderContext} */
  #context;
  /** @type {(outcome?: Outcome | null) => void} Called when the run, record or save state may have changed. */
  onChange = () => {};
  /** @type {(notice: Notice) => void} */
  onNotice = () => {};

  /**
   * @param {SafeStorage} storage
   * @param {Pick<Transport, "request" | "fetchCookie" | "isLive" | "onReady" | "onPush">} transport
   * @param {Replica} replica The run to show.
   * @param {Partial<Boot> & {isWatching?: boolean}} page A watcher's commands do not make its run the current one.
   */
  constructor(storage, transport, replica, { session, offered, isWatching = false }) {
    this.#storage = storage;
    this.#transport = transport;
    this.#offered = offered;
    this.#isWatching = isWatching;
    this.store = new RunStore(storage);
    this.records = new RecordBook(storage);
    this.#context = {
      request: requestsAsDevice(storage, transport),
      store: this.store,
      records: this.records,
      onChange: (replica, outcome) => this.#changed(replica, outcome),
      onOpened: (player, wasBehind) => this.#sendHeldRuns(player, wasBehind),
      onForked: (fork, placements) => {
        this.#startSender(fork);
        this.onNotice({ kind: "forked", run: fork.id, placements });
      },
      sendOriginals: (replica) => this.#sendOriginals(replica),
      onLost: () => this.onNotice({ kind: "lost" }),
      onRefused: (error) => this.#refused(error),
    };
    transport.onPush = (push) => {
      if (push.type === "accepted") this.#senders.get(push.run)?.receive(push);
      else if (push.code === "revoked") this.#refused(push);
    };
    transport.onReady = () => this.reopen();
    if (session) this.records.mergeFromServer(session.edition, session.record);
    if (session?.run === replica.id) replica.noteRehearsed(session);
    /** The run on show. */
    this.replica = replica;
    this.show(replica);
    this.#sendUnsentRuns();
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

  /** Whether the server has been asked about every run in hand, and has them all whole. */
  get isIdle() {
    return [...this.#senders.values()].every((sender) => sender.isOpen && sender.isSettled);
  }

  /** @returns {SaveState} */
  get saveState() {
    const unsettled = [...this.#senders.values()].filter((sender) => !sender.isSettled);
    if (unsettled.length === 0) return "saved";
    if (!unsettled.some((sender) => sender.isFailing)) return "saving";
    return unsettled.every(({ replica }) => this.store.isDurable(replica)) ? "local" : "unavailable";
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
    const after = advanceRecord(before, applied.run, applied.outcome);
    if (applied.outcome) noteGains(this.store, replica, before, after);
    this.records.merge(replica.summary.edition, after);
    this.#senders.get(replica.id)?.send();
    return applied;
  }

  /**
   * Starts another run of the same edition, on a random seed.
   * @param {Mode} mode
   */
  newGame(mode = this.replica.summary.mode) {
    const { edition, revision: own } = this.replica.summary;
    const isReplaced = this.#offered?.rules.id === edition;
    const { revision, rules } = (isReplaced && this.#offered) || {
      revision: own,
      rules: this.replica.edition.rules,
    };
    const summary = { run: randomRunId(), edition, revision, mode, seed: randomSeed(), practice: false };
    this.#choose(new Replica(summary, rules));
  }

  /**
   * Shows the run that this browser holds on a setup, or else a new one.
   * @param {Setup} setup
   * @param {Required<Boot>["offered"]} edition
   * @param {import("./types.js").EndlessStart} [start] Makes a new run an endless puzzle.
   */
  startSetup(
    setup,
    edition = { revision: this.replica.summary.revision, rules: this.replica.edition.rules },
    start = undefined,
  ) {
    const replica = runOnSetup(this.store, edition, setup, start);
    // A run that is on show or being sent has its replica already.
    this.#choose(this.#senders.get(replica.id)?.replica ?? replica);
  }

  /** Starts a practice run on the same deal or setup. Unlike the `restart` command, this leaves the shown run as it is. */
  startDealAgain() {
    const { edition, revision, mode, seed, setup, level } = this.replica.summary;
    const summary = { run: randomRunId(), edition, revision, mode, seed, setup, level, practice: true };
    this.#choose(new Replica(summary, this.replica.edition.rules));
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
    return this.#until(() => this.saveState !== "saving");
  }

  /**
   * The shown run's commands, at once if this browser holds them all.
   * @param {() => void} onUnreachable
   */
  async wholeLog(onUnreachable) {
    const { replica, store } = this;
    const confirmed = () => store.archive.read(replica.id).slice(0, replica.confirmed.seq);
    await this.#until(() => {
      const isWhole = (confirmed().at(-1)?.id ?? "") === replica.confirmed.last;
      if (!isWhole && this.#senders.get(replica.id)?.isFailing) onUnreachable();
      return isWhole;
    });
    return [...confirmed(), ...replica.pending];
  }

  /** @param {Replica} replica */
  show(replica) {
    const previous = this.replica;
    const wasFailing = this.#senders.get(previous.id)?.isFailing ?? false;
    if (previous !== replica) this.heartbeat();
    this.replica = replica;
    this.store.noteRehearsals(replica);
    this.store.save(replica);
    this.store.tidy();
    this.#startSender(replica, wasFailing);
    this.#stopSenderIfDone(previous);
  }

  /** Saves the shown run's active time, and checks that nothing was missed. */
  heartbeat() {
    this.store.correctTimes();
    this.store.noteRehearsals(this.replica);
    this.store.save(this.replica);
    this.#senders.get(this.replica.id)?.heartbeat();
    this.#sendUnsentRuns();
  }

  /** Tries the server now for every run that is on show or unsent. */
  reopen() {
    this.#isReady = true;
    for (const sender of [...this.#senders.values()]) sender.open();
    this.#sendUnsentRuns();
  }

  /** Stops all sending, for good. */
  stop() {
    this.#isReady = false;
    this.#transport.onReady = () => {};
    for (const sender of this.#senders.values()) sender.stop();
  }

  /** With no pushes to go by, follows the moves that another tab has stored. */
  followOtherTabs() {
    if (this.#transport.isLive || !this.store.catchUp(this.replica)) return;
    this.#senders.get(this.replica.id)?.send();
    this.onChange();
  }

  /** @param {Replica} replica */
  #choose(replica) {
    this.show(Object.assign(replica, { touched: this.store.correctTimes() }));
  }

  /**
   * @param {() => boolean} condition Asked now, and after every change.
   * @returns {Promise<void>}
   */
  #until(condition) {
    return new Promise((resolve) => {
      const check = () => (condition() ? resolve() : this.#checks.push(check));
      check();
    });
  }

  /** @param {Replica | null} replica */
  #startSender(replica, isFailing = false) {
    if (!replica) return;
    const sender =
      this.#senders.get(replica.id) ?? Object.assign(new Sender(replica, this.#context), { isFailing });
    this.#senders.set(replica.id, sender);
    if (this.#isReady) sender.open();
  }

  /**
   * Resolves once the server has the runs that a practice run came after. Sent before them, it would turn a
   * first try into practice, and a fork's shared moves would count twice.
   * @param {Replica} replica
   */
  async #sendOriginals(replica) {
    // Whatever else is being opened in this turn goes first.
    await Promise.resolve();
    for (const id of this.store.originalsOf(replica)) {
      const known = this.#senders.get(id);
      if (!known) this.#startSender(this.store.load(id));
      else if (known.setback === "passing") known.open();
      const sender = this.#senders.get(id);
      if (!sender) continue;
      const isDropped = () => this.#senders.get(id) !== sender;
      await this.#until(() => isDropped() || sender.setback !== "" || (sender.isOpen && sender.isSettled));
      if (sender.setback === "passing") throw new Error("an original could not be sent");
    }
  }

  /** The tab that made their moves may have closed. */
  #sendUnsentRuns() {
    for (const id of this.store.outbox.runs())
      if (!this.#senders.has(id)) this.#startSender(this.store.load(id));
  }

  /**
   * Hands over the held runs that this player is not known to have, as after a cleared cookie.
   * @param {string} player
   * @param {boolean} wasBehind The server had lost part of one run, so it may have lost part of any.
   */
  #sendHeldRuns(player, wasBehind) {
    this.#cookie = "";
    if (player === this.#player && !wasBehind) return;
    this.#player = player;
    for (const held of this.store.all()) {
      const isKnown = held.owner === player && !wasBehind && !this.store.holdsMore(held);
      const replica =
        isKnown || this.#senders.has(held.summary.run) ? null : this.store.load(held.summary.run);
      if (replica?.run.started) this.#startSender(Object.assign(replica, { owner: "" }));
    }
  }

  /**
   * @param {Replica} replica
   * @param {Outcome | null} [outcome]
   */
  #changed(replica, outcome) {
    this.#stopSenderIfDone(replica);
    for (const check of this.#checks.splice(0)) check();
    this.onChange(replica === this.replica ? outcome : null);
  }

  /** @param {Replica} replica */
  #stopSenderIfDone(replica) {
    const sender = this.#senders.get(replica.id);
    const isUnplayed = replica.next.seq === 1;
    if (replica === this.replica || !sender || !(isUnplayed || (sender.isOpen && sender.isSettled))) return;
    if (this.store.outbox.list(replica.id).length > 0) return;
    sender.stop();
    this.#senders.delete(replica.id);
  }

  /** @param {{code: string, message: string}} refusal */
  #refused({ code, message }) {
    if (code === "revoked") {
      this.stop();
      // A last save, made as another tab wipes, would outlive the wipe.
      this.#storage.close();
      return this.onNotice({ kind: "revoked" });
    }
    if (code !== "no_player") return this.onNotice({ kind: "refused", code, message });
    if (this.#cookie === "asked") this.onNotice({ kind: "no-cookie" });
    if (this.#cookie) return;
    this.#cookie = "asking";
    this.#transport.fetchCookie().then(
      () => {
        this.#cookie = "asked";
        this.reopen();
      },
      () => {
        this.#cookie = "";
      },
    );
  }
}
