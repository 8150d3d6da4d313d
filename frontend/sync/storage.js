/** Browser storage that may be blocked, full or damaged. What it will not take is held in memory. */

/** The number is the format of everything stored under it. */
const PREFIX = "blockfit:1:";

const LARGEST_CHECK = 1_000_003;

/**
 * Damage that still parses as JSON must not pass for a board or a move.
 * @param {string} text
 */
function checksum(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) % LARGEST_CHECK;
  return sum;
}

/** @param {unknown} value */
function withChecksum(value) {
  const json = JSON.stringify(value);
  return `[${checksum(json)},${json}]`;
}

export class SafeStorage {
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  #backing;
  #prefix;
  #wipes;
  /** Set once the server has revoked this device. */
  isClosed = false;
  onClosed = () => {};
  /** Called when storage is full, to drop what the server also has. */
  makeRoom = () => {};

  /**
   * @param {Storage | null} backing
   * @param {string} site The path that the game is served under; two games on one host keep apart by it.
   */
  constructor(backing, site = "/") {
    this.#backing = backing;
    this.#prefix = `${PREFIX}${site}`;
    this.#wipes = this.get("wiped");
  }

  /** Whether storage has been wiped since this tab loaded. What it remembers must then not be kept or sent. */
  get isStale() {
    const wipes = this.get("wiped");
    return wipes !== undefined && wipes !== this.#wipes;
  }

  /** Makes it stale for every tab that is open, and loses nothing. Someone else is playing now. */
  retire() {
    this.#store("wiped", -Math.random());
  }

  /** Whether `retire` is why it is stale. */
  get isRetired() {
    return this.get("wiped") < 0;
  }

  /** For a device that the server has revoked. */
  close() {
    this.isClosed = true;
    this.onClosed();
  }

  /** @param {Record<string, unknown>} fresh All that it holds afterward. */
  wipe(fresh = {}) {
    const removeAll = () => {
      for (const key of this.keys("")) if (key && key !== "wiped") this.remove(key);
    };
    removeAll();
    this.#store("wiped", Math.random());
    removeAll(); // Until that number changed, other tabs were still saving.
    for (const [key, value] of Object.entries(fresh)) this.#store(key, value);
  }

  /**
   * @param {string} key
   * @returns {any} Undefined if it is missing or damaged.
   */
  get(key) {
    try {
      const text = this.#inMemory.get(key) ?? this.#backing?.getItem(this.#prefix + key);
      if (!text) return undefined;
      const [sum, value] = JSON.parse(text);
      return sum === checksum(JSON.stringify(value)) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    if (!this.isClosed && !this.isStale) this.#store(key, value);
  }

  /**
   * As `set`, but with no making of room and no falling back on memory.
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} Whether it is stored.
   */
  trySet(key, value) {
    return !this.isClosed && !this.isStale && this.isDurable(key) && this.#write(key, withChecksum(value));
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #store(key, value) {
    const text = withChecksum(value);
    let isStored = this.#write(key, text);
    // Once something is held in memory, room has been sought already.
    if (!isStored && this.#inMemory.size === 0) {
      this.makeRoom();
      isStored = this.#write(key, text);
    }
    if (isStored) this.#inMemory.delete(key);
    else this.#inMemory.set(key, text);
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    try {
      this.#backing?.removeItem(this.#prefix + key);
    } catch {
      // Blocked storage holds nothing.
    }
  }

  /** @param {string} start */
  keys(start) {
    let stored = /** @type {string[]} */ ([]);
    try {
      stored = Object.keys(this.#backing ?? {}).map((name) => this.keyOf(name));
    } catch {
      // Likewise.
    }
    return [...new Set([...stored, ...this.#inMemory.keys()])].filter((key) => key?.startsWith(start));
  }

  /**
   * Whether the keys that start so would outlive this tab.
   * @param {string} start
   */
  isDurable(start) {
    for (const key of this.#inMemory.keys()) if (key.startsWith(start)) return false;
    return true;
  }

  /**
   * Our key for a name in the browser's storage, or "" if it is someone else's.
   * @param {string} name
   */
  keyOf(name) {
    const key = name.startsWith(this.#prefix) ? name.slice(this.#prefix.length) : "";
    return key.includes("/") ? "" : key;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      this.#backing?.setItem(this.#prefix + key, text);
      return this.#backing !== null;
    } catch {
      return false;
    }
  }
}
