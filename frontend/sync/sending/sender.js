/** Keeps one run in step with the server: opens it, sends what is pending, and starts over after any doubt. */

import { countsForRecord } from "../../engine/rules/record.js";
import { publicState } from "../../engine/rules/run.js";
import { backoff } from "../backoff.js";
import { moduleLoader } from "../module-loader.js";
import { hasOtherBranches, reconcileQuickly } from "./catch-up.js";
import { isDiskFull, openRun, RefusedError, UNKNOWN_AGE } from "./opening.js";

/** @import {Replica} from "../replica.js" */
/** @import {Senders} from "./senders.js" */
/** @import {Accepted, Command, Push, Reply, Request, Session} from "../types.js" */

const MOST_IN_FLIGHT = 400;
/** After a refusal that resending will not cure soon. */
const REFUSED_RETRY_MS = 15_000;
const PASSING_REFUSALS = ["unavailable", "out_of_sync", "unknown_run"];

/** @type {(time: number) => number} */
const ageOf = (time) => (time ? Math.max(0, Math.round(Date.now() - time)) : UNKNOWN_AGE);

/**
 * A first visit never needs it. If it will not come, the try fails as it would with no server.
 * @returns {Promise<typeof import("./reconcile.js")>}
 */
export const loadReconcile = () =>
  new Promise((resolve, reject) =>
    moduleLoader.load(() => import("./reconcile.js"), reject).then(resolve, reject),
  );

export class Sender {
  /** Rises whenever the sender starts over, so that replies to earlier attempts are ignored. */
  #attempt = 0;
  #sentSeq = 0;
  #pushedSeq = 0;
  #failures = 0;
  /** @type {Command[]} */
  #unstored = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #context;
  isOpen = false;
  /** Whether the last try to reach the server, or to have it commit, failed. */
  isFailing = false;
  /** @type {"" | "passing" | "lasting"} The kind of failure after which it is waiting to try again. */
  setback = "";

  /**
   * @param {Replica} replica
   * @param {Senders} context
   */
  constructor(replica, context) {
    this.replica = replica;
    this.#context = context;
  }

  /** Whether the server has the run and all its commands, as far as is known. */
  get isSettled() {
    return this.replica.pending.length === 0 && this.replica.owner !== "";
  }

  stop() {
    this.#attempt++;
    this.isOpen = false;
    this.setback = "";
    clearTimeout(this.#retry);
    this.#storeConfirmed();
  }

  async open() {
    this.stop();
    const attempt = this.#attempt;
    const { replica } = this;
    const { store, records } = this.#context;
    /** @type {Request} */
    const request = async (message) => {
      const reply = await this.#context.request(message);
      if (attempt !== this.#attempt) throw new Error("overtaken by a later attempt");
      return reply;
    };
    this.#pushedSeq = 0;
    try {
      if (replica.summary.practice || replica.summary.fork) await this.#context.sendOriginals(replica);
      if (attempt !== this.#attempt) return;
      const knownSeq = replica.confirmed.seq;
      const [fork, age] = [store.forkOf(replica), ageOf(store.touchedOf(replica))];
      const { allows: _, ...summary } = replica.summary;
      let session = await openRun(request, { ...summary, fork, age });
      this.#followEdition(session);
      replica.noteRehearsed(session);
      const wasBehind = session.seq < knownSeq;
      // Until what the server lacks is pending again, nothing else says that the run is unsaved.
      replica.owner = wasBehind ? "" : session.player;
      if (!reconcileQuickly(store, replica, session)) {
        this.#context.onChange(replica);
        const { fetchLog, reconcile } = await loadReconcile();
        if (attempt !== this.#attempt) return;
        const fetched = await fetchLog(request, store, replica.id);
        session = fetched.session;
        replica.owner = session.player;
        const { forks, hasLost, hasParted } = reconcile(store, replica, session, fetched.log);
        // An ending reached here is now assisted or in a copy. If it does count, the session says so.
        if (hasParted && countsForRecord(session.live)) records.withdrawClean(session.edition, session.seed);
        for (const { fork, placements } of forks) this.#context.onForked(fork, placements);
        if (hasLost) this.#context.onLost();
      }
      replica.ms = Math.max(replica.ms, session.ms);
      records.mergeFromServer(session.edition, session.record, session.seed_finished ? [session.seed] : []);
      this.#sentSeq = session.seq;
      this.isOpen = true;
      if (replica.pending.length === 0) this.#succeed();
      this.#context.onOpened(session.player, wasBehind);
      this.#context.onChange(replica);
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
    const touched = this.#context.store.touchedOf(this.replica);
    for (const { at = 0, made, ...command } of unsent) {
      const ages = { age: ageOf(Math.min(at, touched)), made: made && ageOf(made) };
      this.#sentSeq = command.seq;
      this.#ask({ type: "command", run, ...command, ...ages }, (reply) => {
        if (reply.type === "accepted") this.#confirm(reply);
      });
    }
  }

  /** Saves the active time, and finds out about lost pushes, the moves of closed tabs and a record that grew elsewhere. */
  heartbeat() {
    const { replica } = this;
    if (!this.isOpen) return;
    this.#ask({ type: "heartbeat", run: replica.id, ms: Math.round(replica.ms), record: true }, (reply) => {
      const record = reply.type === "heartbeat" && reply.record;
      if (record && this.#context.records.mergeFromServer(replica.summary.edition, record))
        this.#context.onChange(replica);
      const isInStep = reply.type === "heartbeat" && replica.includes(reply.seq, reply.last);
      if (!isInStep || (this.isSettled && hasOtherBranches(this.#context.store, replica))) this.open();
    });
  }

  /** @param {Push} push */
  receive(push) {
    const { replica } = this;
    this.#pushedSeq = Math.max(this.#pushedSeq, push.seq);
    if (!this.isOpen || push.seq <= replica.confirmed.seq) return;
    const { seq, prev, id, op, slot, row, col, ms } = push;
    const applied = replica.extend({ seq, prev, id, op, slot, row, col, ms });
    if (applied) this.#context.onChange(replica, applied.outcome);
    if (replica.includes(seq, id)) this.#confirm(push);
    else this.open();
  }

  /**
   * @param {object} message
   * @param {(reply: Reply) => void} onReply
   */
  #ask(message, onReply) {
    const attempt = this.#attempt;
    this.#context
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
    const commands = replica.confirm(seq);
    // Kept with the move, in case a restored server has to be told again.
    if (state?.practice && !replica.confirmed.run.practice)
      Object.assign(commands.at(-1) ?? {}, { seen: true });
    this.#unstored.push(...commands);
    this.#succeed();
    const isDrained = replica.pending.length === 0;
    // While catching up, storage is rewritten and more is sent once for many replies.
    if (isDrained || this.#unstored.length >= MOST_IN_FLIGHT / 4) {
      this.#storeConfirmed();
      this.send();
    }
    if (record) this.#context.records.mergeFromServer(replica.summary.edition, record);
    const ours = Object.entries(publicState(replica.edition, replica.confirmed.run));
    const disagrees = state && ours.some(([field, value]) => `${state[field]}` !== `${value}`);
    // Where the engines disagree, or the server has called the run practice, the server wins.
    if (disagrees || (isDrained && hasOtherBranches(this.#context.store, replica))) this.open();
    if (isDrained || this.#unstored.length === 0) this.#context.onChange(replica);
  }

  /**
   * Rules from a file get an id of their own once the site has other rules under theirs. What they added to
   * this browser's copy of that record goes, and the server sends the true one.
   * @param {Session} session
   */
  #followEdition({ edition }) {
    const { summary } = this.replica;
    if (summary.edition === edition) return;
    this.#context.records.forget(summary.edition);
    summary.edition = edition;
  }

  #storeConfirmed() {
    if (this.#unstored.length) this.#context.store.settle(this.replica, this.#unstored.splice(0));
  }

  #succeed() {
    this.#failures = 0;
    this.isFailing = false;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.stop();
    const code = error instanceof RefusedError ? error.code : "unavailable";
    const isOvertaken = this.#failures === 0 && (code === "out_of_sync" || code === "unknown_run");
    const delay = PASSING_REFUSALS.includes(code) ? backoff(this.#failures) : REFUSED_RETRY_MS;
    this.#failures++;
    this.isFailing = !isOvertaken;
    if (!isOvertaken) this.setback = PASSING_REFUSALS.includes(code) ? "passing" : "lasting";
    this.#retry = setTimeout(() => this.open(), isOvertaken ? 0 : delay);
    if (error instanceof RefusedError && (!PASSING_REFUSALS.includes(code) || isDiskFull(error)))
      this.#context.onRefused(error);
    this.#context.onChange(this.replica);
  }
}
