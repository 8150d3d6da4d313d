/** The page's side of the study board's worker. Only the latest question is ever answered. */

import { Thread } from "../coach/thread.js";
import { positionOf, setupOf } from "./study.js";

/** @import {Grade} from "./grade.js" */
/** @import {StudiedPlan} from "./plans.js" */
/** @import {Study} from "./study.js" */
/** @typedef {{plans?: StudiedPlan[], grade?: Grade, trouble?: "too-big" | "not-loaded"}} Answer */

/** Starting a worker costs about this much, so a search that is out of date gets so long to end by itself. */
const STALE_MS = 300;
const LONGEST_SEARCH_MS = 15_000;

export class Asker {
  #startThread;
  #thread;
  /** The revision that the worker was last given. */
  #loaded = "";
  #loading = Promise.resolve();
  /** @type {{study: Study, onAnswer: (answer: Answer) => void} | null} */
  #wanted = null;
  #isBusy = false;
  /** @type {(() => void) | null} Ends the search that is under way. */
  #stop = null;

  /** @param {() => Pick<Thread, "ask" | "worker">} startThread */
  constructor(startThread = () => new Thread(new URL("worker.js", import.meta.url))) {
    this.#startThread = startThread;
    this.#thread = startThread();
  }

  /** @type {(study: Study, onAnswer: (answer: Answer) => void) => void} */
  ask(study, onAnswer) {
    this.forget();
    this.#wanted = { study, onAnswer };
    if (!this.#isBusy) this.#work();
  }

  /** No earlier question will be answered. */
  forget() {
    this.#wanted = null;
    if (this.#stop) setTimeout(this.#stop, STALE_MS);
  }

  /** @param {Study} study Loads its coach, as may be done ahead of the first question. */
  prepare({ revision, edition: { rules } }) {
    if (this.#loaded === revision) return this.#loading;
    this.#loaded = revision;
    // One at a time, so that the last edition asked for is the one that the worker is left with.
    const load = () => this.#thread.ask({ revision, rules });
    this.#loading = this.#loading.then(load, load);
    this.#loading.catch(() => (this.#loaded = ""));
    return this.#loading;
  }

  async #work() {
    this.#isBusy = true;
    for (let wanted = this.#wanted; wanted; wanted = this.#wanted) {
      const { study, onAnswer } = wanted;
      /** @type {Answer} */
      let answer = {};
      try {
        // Untimed, so that a slow network is not taken for a hard position.
        await this.prepare(study);
        if (wanted === this.#wanted) answer = await this.#search(study);
      } catch {
        this.#loaded = "";
        answer = { trouble: "not-loaded" };
      }
      if (wanted !== this.#wanted) continue;
      this.#wanted = null;
      onAnswer(answer);
    }
    this.#isBusy = false;
  }

  /** @type {(study: Study) => Promise<Answer>} */
  #search(study) {
    const subject = study.goal ? { setup: setupOf(study) } : { visible: positionOf(study), mode: study.mode };
    /** @type {ReturnType<typeof setTimeout>} */
    let limit;
    return new Promise((resolve, reject) => {
      const stop = () => {
        if (this.#stop !== stop) return;
        this.#thread.worker?.terminate();
        [this.#thread, this.#loaded] = [this.#startThread(), ""];
        resolve({ trouble: "too-big" });
      };
      this.#stop = stop;
      limit = setTimeout(stop, LONGEST_SEARCH_MS);
      this.#thread.ask(subject).then(resolve, reject);
    }).finally(() => {
      clearTimeout(limit);
      this.#stop = null;
    });
  }
}
