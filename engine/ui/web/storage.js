// What the browser keeps: the engine's entries, in IndexedDB, which other tabs write to as well.
//
// Every write leaves a new stamp. `changes` finds others' writes by their stamps, and a write that
// meets a stamp it does not know goes beside that entry, not over it. A save is kept in pieces, so
// that an answer writes only those that differ. What cannot be stored is held in memory.

/**
 * @import { Entry, Write } from "./protocol.js"
 * @typedef {Entry & { stamp: string }} Stamped
 */

const [ENTRIES, PIECES] = ["entries", "pieces"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<unknown>}
 */
function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string} name
 * @param {number} [from]
 */
function piecesOf(name, from = 0) {
  return IDBKeyRange.bound([name, from], [name, Infinity]);
}

async function connect() {
  const request = indexedDB.open("horrorcraft", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(ENTRIES, { keyPath: "name" });
    request.result.createObjectStore(PIECES);
  };
  return result(request);
}

export class Storage {
  #database = connect();
  /** @type {Map<string, string>} The stamp of each entry, as the engine knows it. */
  #stamps = new Map();
  /** @type {Map<string, string[]>} The pieces of each entry that could not be stored. */
  #held = new Map();
  /** @type {string[]} The autosave, as it was last sent. */
  #sent = [];
  /** The autosave, as it was last stored. */
  #stored = { stamp: "", pieces: /** @type {string[]} */ ([]) };

  /** Whether the browser lets the page store anything at all. */
  works = this.#database.then(
    () => true,
    () => false,
  );

  /** Whether something would be lost if the page were closed. */
  get isBehind() {
    return this.#held.size > 0;
  }

  /**
   * What has been written or removed, other than by `write`, since the last call.
   * @returns {Promise<Entry[]>}
   */
  async changes() {
    /** @type {Stamped[]} */
    let entries;
    try {
      entries = await result((await this.#begin("readonly")).objectStore(ENTRIES).getAll());
    } catch {
      return [];
    }
    const known = this.#stamps;
    this.#stamps = new Map(entries.map(({ name, stamp }) => [name, stamp]));
    const gone = [...known.keys()].filter((name) => !this.#stamps.has(name));
    const changed = entries.filter(({ name, stamp }) => known.get(name) !== stamp);
    return [...changed, ...gone.map((name) => ({ name, text: null }))];
  }

  /** @param {string} name */
  async read(name) {
    const held = this.#held.get(name);
    if (held) return held.join("");
    const transaction = await this.#begin("readonly");
    const pieces = await result(transaction.objectStore(PIECES).getAll(piecesOf(name)));
    if (pieces.length === 0) throw new Error("That is no longer in this browser.");
    return pieces.join("");
  }

  /** @param {Write} write */
  async write({ pieces: patch, autosave, unchanged, ...entry }) {
    const pieces = (patch ?? [entry.text ?? ""]).flatMap((piece) =>
      typeof piece === "string" ? piece : this.#sent.slice(...piece),
    );
    if (autosave) this.#sent = pieces;
    if (unchanged) return;
    try {
      const stamp = await this.#put(entry, pieces);
      if (autosave) this.#stored = { stamp, pieces };
      this.#held.delete(entry.name);
    } catch {
      this.#held.set(entry.name, pieces);
    }
  }

  /** @param {string} name */
  async remove(name) {
    this.#held.delete(name);
    this.#stamps.delete(name);
    if (!(await this.works)) return;
    const transaction = await this.#begin("readwrite");
    transaction.objectStore(ENTRIES).delete(name);
    transaction.objectStore(PIECES).delete(piecesOf(name));
    await finished(transaction);
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    return (await this.#database).transaction([ENTRIES, PIECES], mode);
  }

  /**
   * @param {Entry} entry
   * @param {string[]} pieces
   */
  async #put(entry, pieces) {
    const transaction = await this.#begin("readwrite");
    const [entries, store] = [transaction.objectStore(ENTRIES), transaction.objectStore(PIECES)];
    /** @type {Stamped | undefined} */
    const there = await result(entries.get(entry.name));
    const stamp = crypto.getRandomValues(new Uint32Array(2)).join("");
    const isOurs = !there || there.stamp === this.#stamps.get(entry.name);
    const name = isOurs ? entry.name : entry.name.replace(/(\.toml)?$/, `-${stamp.slice(0, 6)}$1`);
    const before = there?.stamp === this.#stored.stamp ? this.#stored.pieces : [];
    try {
      for (const [at, piece] of pieces.entries()) {
        if (piece !== before[at]) store.put(piece, [name, at]);
      }
      store.delete(piecesOf(name, pieces.length));
      entries.put({ ...entry, name, stamp });
    } catch (error) {
      // Half a save is worse than the one before.
      transaction.abort();
      throw error;
    }
    await finished(transaction);
    if (isOurs) this.#stamps.set(name, stamp);
    return stamp;
  }
}
