// Joins the engine to the browser's storage: each request is told what other tabs have written.

import { download } from "./files.js";

/**
 * @import { Entry, Reply, Request } from "./protocol.js"
 * @import { Storage } from "./storage.js"
 * @typedef {Awaited<ReturnType<typeof import("./runtime.js").startEngine>>} Engine
 */

/**
 * Gives nothing if the request was for storage alone. The caller stores the reply's `writes`.
 * @param {Engine} engine
 * @param {Storage} storage
 * @param {Request} request
 * @returns {Promise<Reply | undefined>}
 */
export async function send(engine, storage, request) {
  const name = String(request.name);
  if (request.do === "download") {
    download(name.replace(/^\w+\//, "").replace(/(\.toml)?$/, ".toml"), await storage.read(name));
    return undefined;
  }
  /** @type {Entry[]} */
  const removed = [];
  let whole = request;
  if (request.do === "delete") {
    await storage.remove(name);
    removed.push({ name, text: null });
    whole = { do: "view", topic: "saves" };
  }
  const changes = [...removed, ...(await storage.changes())];
  if (request.do === "open" || request.do === "watch") {
    // It is read after the changes, so that it is no older than the engine takes it to be.
    whole = { ...request, text: await storage.read(name).catch(() => null) };
  }
  return engine.call({ ...whole, changes });
}
