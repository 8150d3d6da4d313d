/** Keeps one run in step with the server: opens it, sends what is pending, and starts over after any doubt. */

import { publicState } from "../rules/run.js";
import { backoff } from "./backoff.js";
import { fetchLog, openRun, RefusedError } from "./opening.js";
import { hasStrays, reconcile, reconcileQuickly } from "./reconcile.js";

/** @import {Outcome} from "../rules/position.js" */
/** @import {RecordBook} from "./records.js" */
/** @import {Replica} from "./replica.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Accepted, Command, Push, Reply, Request} from "./types.js" */

/**
 * @typedef {object} Post What a courier needs from its client.
 * @property {Request} request
 * @property {Shelf} shelf
 * @property {RecordBook} records
 * @property {(replica: Replica, outcome?: Outcome | null) => void} onChange
 * @property {(player: string, wasBehind: boolean) => void} onOpened
 * @property {(fork: Replica, placements: number) => void} onForked
 * @property {() => void} onLost
 * @property {(error: RefusedError) => void} onRefused
 */

const MOST_IN_FLIGHT = 400;
const LARGEST_AGE = 2 ** 31 - 1;
/** After a refusal that resending will not cure soon. */
const REFUSED_RETRY_MS = 15_000;
const PASSING_REFUSALS = ["unavailable", "out_of_sync", "unknown_run"];

/** @type {(time: number | undefined) => number} */
const ageOf = (time = 0) => Math.min(LARGEST_AGE, Math.max(0, Math.round(Date.now() - time)));

export class Courier {
  /** Rises whenever the courier starts over, so that replies to earlier attempts are ignored. */
  #attempt = 0;
  #sentSeq = 0;
  #pushedSeq = 0;
  #failures = 0;
  /** @type {Command[]} */
  #unfiled = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #post;
  isOpen = false;
  /** Whether the last try to reach the server, or to have it commit, failed. */
  isFailing = false;

  /**
   * @param {Replica} replica
   * @param {Post} post
   */
  constructor(replica, post) {
    this.replica = replica;
    this.#post = post;
  }

  /** Whether the server has the run and all its commands, as far as is known. */
  get isSettled() {
    return this.replica.pending.length === 0 && this.replica.owner !== "";
  }

  stop() {
    this.#attempt++;
    this.isOpen = false;
    clearTimeout(this.#retry);
    this.#file();
  }

  async open() {
    this.stop();
    const attempt = this.#attempt;
    const { replica } = this;
    const { shelf, records } = this.#post;
    /** @type {Request} */
    const request = async (message) => {
      const reply = await this.#post.request(message);
      if (attempt !== this.#attempt) throw new Error("overtaken by a later attempt");
      return reply;
    };
    this.#pushedSeq = 0;
    try {
      const knownSeq = replica.confirmed.seq;
      let session = await openRun(request, { ...replica.header, age: ageOf(replica.touched) });
      const wasBehind = session.seq < knownSeq;
      // Until what the server lacks is pending again, nothing else says that the run is unsaved.
      replica.owner = wasBehind ? "" : session.player;
      if (!reconcileQuickly(shelf, replica, session)) {
        this.#post.onChange(replica);
        const fetched = await fetchLog(request, replica.id, shelf.archive.read(replica.id));
        session = fetched.session;
        replica.owner = session.player;
        const { forks, hasLost } = reconcile(shelf, replica, session, fetched.log);
        for (const { fork, placements } of forks) this.#post.onForked(fork, placements);
        if (hasLost) this.#post.onLost();
      }
      replica.ms = Math.max(replica.ms, session.ms);
      records.mergeFromServer(session.edition, session.record, session.seed_finished ? [session.seed] : []);
      this.#sentSeq = session.seq;
      this.isOpen = true;
      if (replica.pending.length === 0) this.#succeed();
      this.#post.onOpened(session.player, wasBehind);
      this.#post.onChange(replica);
      if (this.#pushedSeq > session.seq) this.open();
      else this.send();
    } catch (error) {
      if (attempt === this.#attempt) this.#fail(error);
    }
  }

  /** Sends pending commands without waiting for each other's replies. */
  send() {
    const { id: run, pending, confirmed } = this.replica;
    if (!this.isOpen) return;
    const unsent = pending.slice(Math.max(0, this.#sentSeq - confirmed.seq), MOST_IN_FLIGHT);
    for (const { at, ...command } of unsent) {
      this.#sentSeq = command.seq;
      this.#ask({ type: "command", run, ...command, age: ageOf(at) }, (reply) => {
        if (reply.type === "accepted") this.#confirm(reply);
      });
    }
  }

  /** Saves the active time, and finds out about lost pushes and the moves of closed tabs. */
  beat() {
    const { replica } = this;
    if (!this.isOpen) return;
    this.#ask({ type: "heartbeat", run: replica.id, ms: Math.round(replica.ms) }, (reply) => {
      const isInStep = reply.type === "heartbeat" && replica.passes(reply.seq, reply.last);
      if (!isInStep || (this.isSettled && hasStrays(this.#post.shelf, replica))) this.open();
    });
  }

  /** @param {Push} push */
  hear(push) {
    const { replica } = this;
    this.#pushedSeq = Math.max(this.#pushedSeq, push.seq);
    if (!this.isOpen || push.seq <= replica.confirmed.seq) return;
    const { seq, prev, id, op, slot, row, col, ms } = push;
    const applied = replica.extend({ seq, prev, id, op, slot, row, col, ms });
    if (applied) this.#post.onChange(replica, applied.outcome);
    if (replica.passes(seq, id)) this.#confirm(push);
    else this.open();
  }

  /**
   * @param {object} message
   * @param {(reply: Reply) => void} onReply
   */
  #ask(message, onReply) {
    const attempt = this.#attempt;
    this.#post
      .request(message)
      .then((reply) => {
        if (reply.type === "refused") throw new RefusedError(reply);
        if (attempt === this.#attempt) onReply(reply);
      })
      .catch((error) => attempt === this.#attempt && this.#fail(error));
  }

  /** @param {Accepted} accepted */
  #confirm({ seq, state, record }) {
    const { replica } = this;
    if (seq <= replica.confirmed.seq) return;
    this.#unfiled.push(...replica.confirm(seq));
    this.#succeed();
    const isDrained = replica.pending.length === 0;
    // While catching up, storage is rewritten and more is sent once for many replies.
    if (isDrained || this.#unfiled.length >= MOST_IN_FLIGHT / 4) {
      this.#file();
      this.send();
    }
    if (record) this.#post.records.mergeFromServer(replica.header.edition, record);
    const ours = Object.entries(publicState(replica.edition, replica.confirmed.run));
    const disagrees = state && ours.some(([field, value]) => `${state[field]}` !== `${value}`);
    // Where the engines disagree, or the server has called the run practice, the server wins.
    if (disagrees || (isDrained && hasStrays(this.#post.shelf, replica))) this.open();
    if (isDrained || this.#unfiled.length === 0) this.#post.onChange(replica);
  }

  #file() {
    if (this.#unfiled.length) this.#post.shelf.settle(this.replica, this.#unfiled.splice(0));
  }

  #succeed() {
    this.#failures = 0;
    this.isFailing = false;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.stop();
    const code = error instanceof RefusedError ? error.code : "unavailable";
    const isRace = this.#failures === 0 && (code === "out_of_sync" || code === "unknown_run");
    const delay = PASSING_REFUSALS.includes(code) ? backoff(this.#failures) : REFUSED_RETRY_MS;
    this.#failures++;
    this.isFailing = !isRace;
    this.#retry = setTimeout(() => this.open(), isRace ? 0 : delay);
    if (error instanceof RefusedError && !PASSING_REFUSALS.includes(code)) this.#post.onRefused(error);
    this.#post.onChange(this.replica);
  }
}
