// Runs Pyodide and the engine, away from the page's own thread. runtime.js is the other end.

/**
 * @typedef {import("pyodide").PyodideAPI["FS"]} Files
 * @typedef {(request: string) => string} Handler
 */

const LIBRARY = "/library";
const BYTECODE = "/bytecode";
// As in edition.py.
const EDITION = "/edition";
// Python trusts bytecode only if its source has the same time as before.
const SOURCE_TIME = Date.UTC(2000, 0);
// Pyodide wants a zip of the standard library, but Python keeps no bytecode for what is in one.
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
const REST_MS = 500;
// Python runs this before Pyodide's own modules, so that their bytecode is kept too.
// A start makes many objects and frees few, so collecting would only delay it.
const SITE = "import gc, sys; sys.dont_write_bytecode = False; gc.disable()";
const IMPORT = `
def start(report):
    import gc, sys
    from importlib import import_module

    class Counter:
        done = 0
        def find_spec(self, *_):
            self.done += 1
            report(self.done)

    sys.meta_path.insert(0, counter := Counter())
    handle = import_module("engine.ui.web.bridge").handle
    sys.meta_path.remove(counter)
    gc.freeze()
    gc.enable()
    return handle
start`;
// About how many modules that imports. It serves only to move the progress bar.
const MODULES = 250;

/** @param {string} part Gzip, in base64. */
function unpack(part, type = "application/octet-stream") {
  const letters = atob(part);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** @param {string} part */
async function importPart(part) {
  return import(URL.createObjectURL(await unpack(part, "text/javascript").blob()));
}

/**
 * An archive is a line of JSON with each file's path and size, and then the files.
 * @param {Files} files @param {string} folder @param {ArrayBuffer} archive
 */
function extract(files, folder, archive) {
  const bytes = new Uint8Array(archive);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, at + size));
    files.utime(path, SOURCE_TIME, SOURCE_TIME);
    at += size;
  }
}

/** @param {Files} files @param {string} folder @param {string[]} names */
function archived(files, folder, names) {
  const contents = names.map((name) => new Uint8Array(files.readFile(`${folder}/${name}`)));
  const index = JSON.stringify(names.map((name, at) => [name, contents[at].length]));
  return new Blob([index, "\n", ...contents]).arrayBuffer();
}

/** @param {Files} files @param {string} folder @returns {string[]} The paths within it. */
function listing(files, folder) {
  return files.readdir(folder).flatMap((/** @type {string} */ name) => {
    if (name === "." || name === "..") return [];
    if (!files.isDir(files.stat(`${folder}/${name}`).mode)) return [name];
    return listing(files, `${folder}/${name}`).map((inner) => `${name}/${inner}`);
  });
}

/** @param {unknown} error A Python error's last line is its cause. */
function cause(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n").at(-1);
}

/** Makes this worker look as Pyodide expects, with its files served from memory.
 * @param {string} wasm */
function standIn(wasm) {
  // Pyodide refuses a classic worker, which it knows by a working importScripts.
  self.importScripts = () => {
    throw new TypeError("importScripts is not available");
  };
  self.fetch = async (address) =>
    String(address).endsWith(".wasm") ? unpack(wasm, "application/wasm") : new Response(EMPTY_ZIP);
  // Pyodide only logs a failure here, and would then wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiate(source, imports).catch((error) => {
      postMessage({ fatal: cause(error) });
      throw error;
    });
}

/**
 * @param {Record<string, string>} parts
 * @param {ArrayBuffer | undefined} bytecode What an earlier visit compiled.
 * @returns {Promise<Handler>}
 */
async function start(parts, bytecode) {
  standIn(parts.wasm);
  const [loader, glue, lock, python, edition] = await Promise.all([
    /** @type {Promise<typeof import("pyodide")>} */ (importPart(parts.loader)),
    importPart(parts.glue),
    unpack(parts.lock).json(),
    unpack(parts.python).arrayBuffer(),
    unpack(parts.edition).arrayBuffer(),
  ]);
  postMessage({ progress: 0.1 });
  let kept = 0;
  const pyodide = await loader.loadPyodide({
    indexURL: "memory://pyodide/",
    createPyodideModule: glue.default,
    lockFileContents: lock,
    env: { PYTHONPATH: LIBRARY, PYTHONPYCACHEPREFIX: BYTECODE },
    fsInit: async (files) => {
      try {
        extract(files, LIBRARY, python);
        extract(files, EDITION, edition);
        files.writeFile(`${LIBRARY}/sitecustomize.py`, SITE);
        files.mkdirTree(BYTECODE);
        if (bytecode) extract(files, BYTECODE, bytecode);
        kept = listing(files, BYTECODE).length;
        postMessage({ progress: 0.2 });
      } catch (error) {
        // Pyodide would go on without the files.
        postMessage({ fatal: cause(error) });
      }
    },
  });
  /** @type {Handler} */
  const handle = pyodide.runPython(IMPORT)((/** @type {number} */ done) =>
    postMessage({ progress: 0.45 + 0.5 * Math.min(done / MODULES, 1) }),
  );

  // Any request may import more, so bytecode is looked for whenever the player pauses.
  async function offerBytecode() {
    const names = listing(pyodide.FS, BYTECODE);
    if (names.length === kept) return;
    kept = names.length;
    const made = await archived(pyodide.FS, BYTECODE, names);
    postMessage({ bytecode: made }, [made]);
  }
  let rest = setTimeout(offerBytecode, REST_MS);
  return (request) => {
    clearTimeout(rest);
    try {
      return handle(request);
    } finally {
      rest = setTimeout(offerBytecode, REST_MS);
    }
  };
}

/** @type {Handler | undefined} */
let answer;
self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ reply: answer(data.request) });
    answer = await start(data.parts, data.bytecode);
    postMessage({ reply: "" });
  } catch (error) {
    postMessage(answer ? { error: cause(error) } : { fatal: cause(error) });
  }
};
