/** The browser's side of play. Moves take effect at once, are kept in storage, and reach the server when they can. */

import { advanceRecord } from "../rules/record.js";
import { Courier } from "./courier.js";
import { randomCommandId, randomRunId, randomSeed } from "./ids.js";
import { RecordBook } from "./records.js";
import { Replica } from "./replica.js";
import { Shelf } from "./shelf.js";

/** @import {Outcome, Placement} from "../rules/position.js" */
/** @import {Op} from "../rules/run.js" */
/** @import {Post} from "./courier.js" */
/** @import {Link} from "./link.js" */
/** @import {SafeStorage} from "./storage.js" */
/** @import {Boot, Command, Notice, SaveState} from "./types.js" */

export class Client {
  /** @type {Map<string, Courier>} The shown run's, and those of other runs until the server has them whole. */
  #couriers = new Map();
  /** @type {(() => unknown)[]} */
  #checks = [];
  #isReady = false;
  #player = "";
  /** @type {"" | "asking" | "asked"} */
  #cookie = "";
  #storage;
  #link;
  #offered;
  #isWatching;
  /** @type {Post} */
  #post;
  /** @type {(outcome?: Outcome | null) => void} Called when the run, record or save state may have changed. */
  onChange = () => {};
  /** @type {(notice: Notice) => void} */
  onNotice = () => {};

  /**
   * @param {SafeStorage} storage
   * @param {Pick<Link, "request" | "fetchCookie" | "isLive" | "onReady" | "onPush">} link
   * @param {Replica} replica The run to show.
   * @param {Partial<Boot> & {isWatching?: boolean}} page A watcher's commands do not make its run the current one.
   */
  constructor(storage, link, replica, { session, offered, isWatching = false }) {
    this.#storage = storage;
    this.#link = link;
    this.#offered = offered;
    this.#isWatching = isWatching;
    this.shelf = new Shelf(storage);
    this.records = new RecordBook(storage);
    this.#post = {
      request: (message) => (storage.isStale ? Promise.reject(new Error("wiped")) : link.request(message)),
      shelf: this.shelf,
      records: this.records,
      onChange: (replica, outcome) => this.#changed(replica, outcome),
      onOpened: (player, wasBehind) => this.#deliverHeldRuns(player, wasBehind),
      onForked: (fork, placements) => {
        this.#deliver(fork);
        this.onNotice({ kind: "forked", run: fork.id, placements });
      },
      onLost: () => this.onNotice({ kind: "lost" }),
      onRefused: (error) => this.#refused(error),
    };
    link.onPush = (push) => {
      if (push.type === "accepted") this.#couriers.get(push.run)?.hear(push);
      else if (push.code === "revoked") this.#refused(push);
    };
    link.onReady = () => this.reopen();
    if (session) this.records.mergeFromServer(session.edition, session.record);
    /** The run on show. */
    this.replica = replica;
    this.show(replica);
    this.#deliverUnsentRuns();
  }

  get record() {
    return this.records.get(this.replica.header.edition);
  }

  /** @returns {SaveState} */
  get saveState() {
    const unsettled = [...this.#couriers.values()].filter((courier) => !courier.isSettled);
    if (unsettled.length === 0) return "saved";
    if (!unsettled.some((courier) => courier.isFailing)) return "saving";
    return unsettled.every(({ replica }) => this.shelf.isDurable(replica)) ? "local" : "unavailable";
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
    const at = this.#isWatching ? undefined : Date.now();
    const command = { ...replica.next, id: randomCommandId(), op, slot, row, col, ms, at };
    const applied = replica.extend(command);
    if (!applied) return null;
    replica.touched = at ?? replica.touched;
    this.shelf.addNewest(replica);
    this.records.merge(replica.header.edition, advanceRecord(this.record, applied.run, applied.outcome));
    this.#couriers.get(replica.id)?.send();
    return applied;
  }

  /** Starts another run of the same edition and mode, on a random seed. */
  newGame() {
    const { edition, mode, revision: own } = this.replica.header;
    const isReplaced = this.#offered?.rules.id === edition;
    const { revision, rules } = (isReplaced && this.#offered) || {
      revision: own,
      rules: this.replica.edition.spec,
    };
    const header = { run: randomRunId(), edition, revision, mode, seed: randomSeed(), practice: false };
    this.show(Object.assign(new Replica(header, rules), { touched: Date.now() }));
  }

  /**
   * Shows a new practice run that starts with these commands of the shown one.
   * @param {Command[]} commands
   * @returns {Promise<void>} Resolves once the server has it, or has been tried in vain.
   */
  fork(commands) {
    const fork = this.shelf.addFork(this.replica, randomRunId(), commands, []);
    this.show(Object.assign(fork, { touched: Date.now() }));
    return this.#until(() => this.saveState !== "saving");
  }

  /**
   * The shown run's commands, at once if this browser holds them all.
   * @param {() => void} onUnreachable
   */
  async wholeLog(onUnreachable) {
    const { replica, shelf } = this;
    const confirmed = () => shelf.archive.read(replica.id).slice(0, replica.confirmed.seq);
    await this.#until(() => {
      const isWhole = (confirmed().at(-1)?.id ?? "") === replica.confirmed.last;
      if (!isWhole && this.#couriers.get(replica.id)?.isFailing) onUnreachable();
      return isWhole;
    });
    return [...confirmed(), ...replica.pending];
  }

  /** @param {Replica} replica */
  show(replica) {
    const previous = this.replica;
    const wasFailing = this.#couriers.get(previous.id)?.isFailing ?? false;
    if (previous !== replica) this.beat();
    this.replica = replica;
    this.shelf.save(replica);
    this.shelf.tidy();
    this.#deliver(replica, wasFailing);
    this.#dismissIfDone(previous);
  }

  /** Saves the shown run's active time, and checks that nothing was missed. */
  beat() {
    this.shelf.save(this.replica);
    this.#couriers.get(this.replica.id)?.beat();
    this.#deliverUnsentRuns();
  }

  /** Tries the server now for every run that is on show or unsent. */
  reopen() {
    this.#isReady = true;
    for (const courier of [...this.#couriers.values()]) courier.open();
    this.#deliverUnsentRuns();
  }

  /** Stops all sending, for good. */
  stop() {
    this.#isReady = false;
    this.#link.onReady = () => {};
    for (const courier of this.#couriers.values()) courier.stop();
  }

  /** With no pushes to go by, follows the moves that another tab has stored. */
  followOtherTabs() {
    if (this.#link.isLive || !this.shelf.catchUp(this.replica)) return;
    this.#couriers.get(this.replica.id)?.send();
    this.onChange();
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
  #deliver(replica, isFailing = false) {
    if (!replica) return;
    const courier =
      this.#couriers.get(replica.id) ?? Object.assign(new Courier(replica, this.#post), { isFailing });
    this.#couriers.set(replica.id, courier);
    if (this.#isReady) courier.open();
  }

  /** The tab that made their moves may have closed. */
  #deliverUnsentRuns() {
    for (const id of this.shelf.outbox.runs())
      if (!this.#couriers.has(id)) this.#deliver(this.shelf.load(id));
  }

  /**
   * Hands over the held runs that this player is not known to have, as after a cleared cookie.
   * @param {string} player
   * @param {boolean} wasBehind The server had lost part of one run, so it may have lost part of any.
   */
  #deliverHeldRuns(player, wasBehind) {
    this.#cookie = "";
    if (player === this.#player && !wasBehind) return;
    this.#player = player;
    for (const held of this.shelf.list()) {
      const isKnown = held.owner === player && !wasBehind && !this.shelf.holdsMore(held);
      const replica =
        isKnown || this.#couriers.has(held.header.run) ? null : this.shelf.load(held.header.run);
      if (replica?.run.started) this.#deliver(Object.assign(replica, { owner: "" }));
    }
  }

  /**
   * @param {Replica} replica
   * @param {Outcome | null} [outcome]
   */
  #changed(replica, outcome) {
    this.#dismissIfDone(replica);
    for (const check of this.#checks.splice(0)) check();
    this.onChange(replica === this.replica ? outcome : null);
  }

  /** @param {Replica} replica */
  #dismissIfDone(replica) {
    const courier = this.#couriers.get(replica.id);
    const isUnplayed = replica.next.seq === 1;
    if (replica === this.replica || !courier || !(isUnplayed || (courier.isOpen && courier.isSettled)))
      return;
    if (this.shelf.outbox.list(replica.id).length > 0) return;
    courier.stop();
    this.#couriers.delete(replica.id);
  }

  /** @param {{code: string, message: string}} refusal */
  #refused({ code, message }) {
    if (code === "revoked") {
      this.stop();
      // A last save, made as another tab wipes, would outlive the wipe.
      this.#storage.isClosed = true;
      return this.onNotice({ kind: "revoked" });
    }
    if (code !== "no_player") return this.onNotice({ kind: "refused", message });
    if (this.#cookie === "asked") this.onNotice({ kind: "no-cookie" });
    if (this.#cookie) return;
    this.#cookie = "asking";
    this.#link.fetchCookie().then(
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
