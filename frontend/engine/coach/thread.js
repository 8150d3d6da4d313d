/** The page's side of a worker that answers questions. It starts on the first, unless it is started sooner. */

/** The worker or its tables did not arrive. The next question fetches them again. */
export class NotLoaded extends Error {}

export class Thread {
  /** @param {URL} address */
  constructor(address) {
    this.address = address;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
    this.waiting = new Map();
    this.questions = 0;
  }

  start() {
    if (this.worker) return this.worker;
    const { waiting } = this;
    const worker = new Worker(this.address, { type: "module" });
    worker.onmessage = ({ data: { id, answer, problem, isNotLoaded } }) => {
      if (problem) waiting.get(id)?.reject(isNotLoaded ? new NotLoaded(problem) : new Error(problem));
      else waiting.get(id)?.resolve(answer);
      waiting.delete(id);
    };
    worker.onerror = () => {
      worker.terminate();
      this.worker = null;
      for (const { reject } of waiting.values()) reject(new NotLoaded("the coach could not be loaded"));
      waiting.clear();
    };
    this.worker = worker;
    return worker;
  }

  /**
   * One lost request is made up for before anyone is told.
   * @type {(question: object) => Promise<any>}
   */
  ask(question) {
    return this.#askOnce(question).catch((error) =>
      error instanceof NotLoaded ? this.#askOnce(question) : Promise.reject(error),
    );
  }

  /** @param {object} question */
  #askOnce(question) {
    const id = ++this.questions;
    this.start().postMessage({ id, ...question });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }
}
