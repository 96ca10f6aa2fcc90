// Starts the engine in a worker, from the parts that `horrorcraft publish` put in the page.

/**
 * @typedef {{ call(request: object): Promise<any> }} Engine
 * @typedef {(fraction: number) => void} Progress
 * @typedef {{ resolve(reply: string): void, reject(error: Error): void }} Caller
 */

const PARTS = ["worker", "loader", "glue", "wasm", "lock", "python", "edition"];
const DATABASE = "horrorcraft-compiled";
const STORE = "bytecode";
// Every page on a site shares the database, and each build of the engine has its own entry.
const MOST_KEPT = 3;
// Some browsers never answer a request to open a database, and the game can do without this one.
const DATABASE_PATIENCE_MS = 1500;

/**
 * Rejects with an error whose message is fit to show.
 * @param {Progress} [onProgress] Called with the part of the start that is done, from 0 to 1.
 * @returns {Promise<Engine>}
 */
export async function startEngine(onProgress = () => {}) {
  if (!["WebAssembly", "Worker", "DecompressionStream"].every((name) => name in globalThis)) {
    throw new Error("This browser is too old for the game, or has WebAssembly turned off.");
  }
  const payload = document.getElementById("engine-payload");
  /** @type {Record<string, string>} */
  const parts = {};
  for (const part of payload?.querySelectorAll("script") ?? []) {
    parts[part.dataset.part ?? ""] = part.text;
  }
  if (!PARTS.every((name) => parts[name])) {
    throw new Error("This file is cut short. Download it again.");
  }
  const code = payload?.dataset.code ?? "";
  /** @param {ArrayBuffer} [bytecode] */
  const start = (bytecode) => startWorker(parts, bytecode, onProgress, (made) => keep(code, made));
  try {
    const bytecode = await recall(code);
    // If what was kept is damaged, a start without it makes it afresh.
    return await (bytecode ? start(bytecode).catch(() => start()) : start());
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    const cure = "Reload the page, download it again, or try a newer browser.";
    throw new Error(`The game could not start (${cause}). ${cure}`);
  }
}

/**
 * @param {Record<string, string>} parts
 * @param {ArrayBuffer | undefined} bytecode
 * @param {Progress} onProgress
 * @param {(bytecode: ArrayBuffer) => void} onCompiled
 * @returns {Promise<Engine>}
 */
async function startWorker(parts, bytecode, onProgress, onCompiled) {
  const packed = Uint8Array.from(atob(parts.worker), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = new Blob([await new Response(stream).text()], { type: "text/javascript" });
  // Chromium refuses a module worker in a page that was opened from a file.
  const worker = new Worker(URL.createObjectURL(source));
  /** @type {Caller[]} The worker answers in order. */
  const callers = [];
  /** @type {Error | undefined} */
  let broken;

  /** @param {object} message @param {Transferable[]} moved @returns {Promise<string>} */
  const send = (message, moved = []) =>
    new Promise((resolve, reject) => {
      if (broken) return reject(broken);
      callers.push({ resolve, reject });
      worker.postMessage(message, moved);
    });
  /** @param {string} message */
  const stop = (message) => {
    broken = new Error(message);
    worker.terminate();
    for (const caller of callers.splice(0)) caller.reject(broken);
  };

  worker.onerror = (event) => {
    event.preventDefault();
    stop(event.message || "the browser would not run it");
  };
  worker.onmessage = ({ data }) => {
    if ("progress" in data) onProgress(data.progress);
    else if ("bytecode" in data) onCompiled(data.bytecode);
    else if ("fatal" in data) stop(data.fatal);
    else if ("error" in data) callers.shift()?.reject(new Error(data.error));
    else callers.shift()?.resolve(data.reply);
  };
  await send({ parts, bytecode }, bytecode ? [bytecode] : []);
  onProgress(1);
  return { call: async (request) => JSON.parse(await send({ request: JSON.stringify(request) })) };
}

/**
 * Gives the result of the request that `work` makes, or nothing where storage is refused or full.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | undefined>}
 */
async function inStore(mode, work) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    /** @type {IDBDatabase} */
    const opened = await new Promise((resolve, reject) => {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore(STORE).createIndex("at", "at");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
      setTimeout(reject, DATABASE_PATIENCE_MS);
    });
    database = opened;
    return await new Promise((resolve, reject) => {
      const transaction = opened.transaction(STORE, mode);
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

/** @param {string} code @returns {Promise<ArrayBuffer | undefined>} */
async function recall(code) {
  const bytecode = (await inStore("readonly", (store) => store.get(code)))?.bytecode;
  return bytecode instanceof ArrayBuffer ? bytecode : undefined;
}

/** @param {string} code @param {ArrayBuffer} bytecode */
function keep(code, bytecode) {
  return inStore("readwrite", (store) => {
    store.put({ bytecode, at: Date.now() }, code);
    const oldestFirst = store.index("at").getAllKeys();
    oldestFirst.onsuccess = () => {
      for (const key of oldestFirst.result.slice(0, -MOST_KEPT)) store.delete(key);
    };
    return oldestFirst;
  });
}
