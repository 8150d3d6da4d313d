/** The page's side of a worker that answers questions. It starts on the first, unless it is started sooner. */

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
    worker.onmessage = ({ data: { id, answer, problem } }) => {
      if (problem) waiting.get(id)?.reject(new Error(problem));
      else waiting.get(id)?.resolve(answer);
      waiting.delete(id);
    };
    worker.onerror = () => {
      worker.terminate();
      this.worker = null;
      for (const { reject } of waiting.values()) reject(new Error("the coach could not be loaded"));
      waiting.clear();
    };
    this.worker = worker;
    return worker;
  }

  /** @type {(question: object) => Promise<any>} */
  ask(question) {
    const id = ++this.questions;
    this.start().postMessage({ id, ...question });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }
}
