/** The browser's copy of each held run's confirmed log, for a server that has lost some of it. */

/** @import {SafeStorage} from "./storage.js" */
/** @import {Op} from "../engine/rules/run.js" */
/** @import {Command} from "./types.js" */
/** @typedef {[id: string, ms: number, slotOrOp: number | Op, row?: number, col?: number, at?: number, seen?: 1]} Packed */

/** Small enough to rewrite on every move. */
const CHUNK = 100;

/** @type {(run: string, seq: number) => string} */
const keyFor = (run, seq) => `log:${run}:${Math.floor((seq - 1) / CHUNK)}`;

/** @type {(command: Command) => Packed} */
function pack({ id, ms, op, slot = 0, row = 0, col = 0, at = 0, seen }) {
  /** @type {Packed} */
  const packed = [id, ms, op === "place" ? slot : op, row, col, at];
  if (seen) packed[6] = 1;
  return packed;
}

/** @type {(packed: Packed, seq: number, prev: string) => Command} */
const unpack = ([id, ms, slot, row, col, at, seen], seq, prev) => ({
  seq,
  prev,
  id,
  ms,
  ...(typeof slot === "number" ? { op: "place", slot, row, col } : { op: slot }),
  ...(at && { at }),
  ...(seen && { seen: true }),
});

export class Archive {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * The commands after `after`, as far as they are held without a gap.
   * @param {string} run
   */
  read(run, after = 0) {
    /** @type {Command[]} */
    const commands = [];
    let [seq, prev] = [after, this.#idAt(run, after)];
    while (prev !== undefined) {
      for (const packed of this.#chunk(run, seq + 1).slice(seq % CHUNK)) {
        commands.push(unpack(packed, ++seq, prev));
        prev = packed[0];
      }
      if (this.#idAt(run, seq + 1) === undefined) break;
    }
    return commands;
  }

  /**
   * Adds consecutive commands if they join what is held. A different history after that point is replaced.
   * @param {string} run
   * @param {Command[]} commands
   */
  write(run, commands) {
    if (!commands.length || this.#idAt(run, commands[0].seq - 1) !== commands[0].prev) return;
    for (let index = 0; index < commands.length; ) {
      const { seq } = commands[index];
      const chunk = this.#chunk(run, seq);
      let isChanged = false;
      for (let place = (seq - 1) % CHUNK; place < CHUNK && index < commands.length; place++, index++) {
        if (chunk[place]?.[0] === commands[index].id) continue;
        if (chunk[place]) this.#dropChunksAfter(run, seq);
        chunk.splice(place, CHUNK, pack(commands[index]));
        isChanged = true;
      }
      if (isChanged) this.#storage.set(keyFor(run, seq), chunk);
    }
  }

  /** @param {string} run */
  remove(run) {
    for (const key of this.#storage.keys(`log:${run}:`)) this.#storage.remove(key);
  }

  /** @type {(run: string, seq: number) => Packed[]} */
  #chunk = (run, seq) => this.#storage.get(keyFor(run, seq)) ?? [];

  /** @type {(run: string, seq: number) => string | undefined} */
  #idAt = (run, seq) => (seq === 0 ? "" : this.#chunk(run, seq)[(seq - 1) % CHUNK]?.[0]);

  /**
   * @param {string} run
   * @param {number} seq
   */
  #dropChunksAfter(run, seq) {
    for (let later = seq + CHUNK; this.#chunk(run, later).length; later += CHUNK) {
      this.#storage.remove(keyFor(run, later));
    }
  }
}
