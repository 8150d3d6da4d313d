/** Decides which runs are being sent, and in what order, and answers what the server says about the player. */

import { loadThingRules } from "../load-thing-rules.js";
import { requestsAsDevice } from "./device.js";
import { Sender } from "./sender.js";

/** @import {Outcome} from "../../engine/rules/position.js" */
/** @import {Client} from "../client.js" */
/** @import {Replica} from "../replica.js" */
/** @import {SafeStorage} from "../storage.js" */
/** @import {Transport} from "../transport/transport.js" */
/** @import {SaveState} from "../types.js" */
/** @typedef {Pick<Transport, "request" | "fetchCookie" | "isLive" | "onReady" | "onPush">} Channel */

export class Senders {
  /** @type {Map<string, Sender>} The shown run's, and those of other runs until the server has them whole. */
  #senders = new Map();
  /** @type {(() => unknown)[]} */
  #checks = [];
  #isReady = false;
  #player = "";
  /** @type {"" | "asking" | "asked"} */
  #cookie = "";
  /** @type {SaveState} That of the runs which have no sender yet, as their rules have still to load. */
  #lateState = "saved";
  #storage;
  #transport;
  #client;

  /**
   * @param {SafeStorage} storage
   * @param {Channel} transport
   * @param {Pick<Client, "store" | "records" | "replica" | "onChange" | "onNotice">} client
   */
  constructor(storage, transport, client) {
    this.#storage = storage;
    this.#transport = transport;
    this.#client = client;
    this.store = client.store;
    this.records = client.records;
    this.request = requestsAsDevice(storage, transport);
    transport.onPush = (push) => {
      if (push.type === "accepted") this.of(push.run)?.receive(push);
      else if (push.code === "revoked") this.onRefused(push);
    };
    transport.onReady = () => this.reopen();
  }

  /** Whether the server has been asked about every run in hand, and has them all whole. */
  get isIdle() {
    return [...this.#senders.values()].every((sender) => sender.isOpen && sender.isSettled);
  }

  /** @returns {SaveState} */
  get saveState() {
    const unsettled = [...this.#senders.values()].filter((sender) => !sender.isSettled);
    if (unsettled.length === 0) return this.#lateState;
    if (!unsettled.some((sender) => sender.isFailing)) return "saving";
    return unsettled.every(({ replica }) => this.store.isDurable(replica)) ? "local" : "unavailable";
  }

  /** @param {string} run */
  of(run) {
    return this.#senders.get(run);
  }

  /** Tries the server now for every run that is on show or unsent. */
  reopen() {
    this.#isReady = true;
    for (const sender of [...this.#senders.values()]) sender.open();
    this.startUnsent();
  }

  /** Stops all sending, for good. */
  stop() {
    this.#isReady = false;
    this.#transport.onReady = () => {};
    for (const sender of this.#senders.values()) sender.stop();
  }

  /**
   * @param {() => boolean} condition Asked now, and after every change.
   * @returns {Promise<void>}
   */
  until(condition) {
    return new Promise((resolve) => {
      const check = () => (condition() ? resolve() : this.#checks.push(check));
      check();
    });
  }

  /** @param {Replica | null} replica */
  start(replica, isFailing = false) {
    if (!replica) return;
    const sender = this.#senders.get(replica.id) ?? Object.assign(new Sender(replica, this), { isFailing });
    this.#senders.set(replica.id, sender);
    if (this.#isReady) sender.open();
  }

  /**
   * Resolves once the server has the runs that a practice run came after. Sent before them, it would turn a
   * first try into practice, and a fork's shared moves would count twice.
   * @param {Replica} replica
   */
  async sendOriginals(replica) {
    // Whatever else is being opened in this turn goes first.
    await Promise.resolve();
    for (const id of this.store.originalsOf(replica)) {
      const known = this.#senders.get(id);
      if (!known) this.start(this.store.load(id));
      else if (known.setback === "passing") known.open();
      const sender = this.#senders.get(id);
      if (!sender) continue;
      const isDropped = () => this.#senders.get(id) !== sender;
      await this.until(() => isDropped() || sender.setback !== "" || (sender.isOpen && sender.isSettled));
      if (sender.setback === "passing") throw new Error("an original could not be sent");
    }
  }

  /** The tab that made their moves may have closed. */
  startUnsent() {
    for (const id of this.store.outbox.runs()) this.#load(id, (replica) => this.start(replica));
  }

  /**
   * @param {string} id
   * @param {(replica: Replica | null) => void} take Gets a run that has no sender, once its rules are here.
   */
  #load(id, take) {
    if (this.#senders.has(id)) return;
    /** @param {SaveState} state */
    const become = (state) => {
      this.#lateState = state;
      this.onChange(this.#client.replica);
    };
    const wait = async () => {
      if (this.#lateState === "saved") this.#lateState = "saving";
      await loadThingRules(() => become("local"));
      this.#load(id, take);
      become("saved");
    };
    take(this.store.load(id, wait));
  }

  /**
   * Hands over the held runs that this player is not known to have, as after a cleared cookie.
   * @param {string} player
   * @param {boolean} wasBehind The server had lost part of one run, so it may have lost part of any.
   */
  onOpened(player, wasBehind) {
    this.#cookie = "";
    if (player === this.#player && !wasBehind) return;
    this.#player = player;
    /** @param {Replica | null} replica */
    const handOver = (replica) => replica?.run.started && this.start(Object.assign(replica, { owner: "" }));
    for (const held of this.store.all()) {
      const isKnown = held.owner === player && !wasBehind && !this.store.holdsMore(held);
      if (!isKnown) this.#load(held.summary.run, handOver);
    }
  }

  /**
   * @param {Replica} replica
   * @param {Outcome | null} [outcome]
   */
  onChange(replica, outcome) {
    this.stopIfDone(replica);
    for (const check of this.#checks.splice(0)) check();
    this.#client.onChange(replica === this.#client.replica ? outcome : null);
  }

  /** @param {Replica} replica */
  stopIfDone(replica) {
    const sender = this.#senders.get(replica.id);
    const isUnplayed = replica.next.seq === 1;
    if (replica === this.#client.replica || !sender || !(isUnplayed || (sender.isOpen && sender.isSettled)))
      return;
    if (this.store.outbox.list(replica.id).length > 0) return;
    sender.stop();
    this.#senders.delete(replica.id);
  }

  /**
   * @param {Replica} fork
   * @param {number} placements
   */
  onForked(fork, placements) {
    this.start(fork);
    this.#client.onNotice({ kind: "forked", run: fork.id, placements });
  }

  onLost() {
    this.#client.onNotice({ kind: "lost" });
  }

  /** @param {{code: string, message: string}} refusal */
  onRefused({ code, message }) {
    if (code === "revoked") {
      this.stop();
      // A last save, made as another tab wipes, would outlive the wipe.
      this.#storage.close();
      return this.#client.onNotice({ kind: "revoked" });
    }
    if (code !== "no_player") return this.#client.onNotice({ kind: "refused", code, message });
    if (this.#cookie === "asked") this.#client.onNotice({ kind: "no-cookie" });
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
