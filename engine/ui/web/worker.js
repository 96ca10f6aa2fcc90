// Runs Pyodide and the engine, away from the page's own thread.

const LIBRARY = "/library";
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);

function unpack(text, type = "") {
  const bytes = Uint8Array.fromBase64(text);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function load(text) {
  return import(URL.createObjectURL(await unpack(text, "text/javascript").blob()));
}

function extract(FS, folder, buffer) {
  const bytes = new Uint8Array(buffer);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size));
    at += size;
  }
}

async function start(parts) {
  self.importScripts = () => {
    throw new TypeError("not a classic worker");
  };
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? unpack(parts.wasm, "application/wasm")
      : new Response(EMPTY_ZIP);
  const [loader, glue] = await Promise.all([load(parts.loader), load(parts.glue)]);
  postMessage({ progress: 0.1 });
  const pyodide = await loader.loadPyodide({
    indexURL: "memory://pyodide/",
    createPyodideModule: glue.default,
    lockFileContents: await unpack(parts.lock).json(),
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (FS) => {
      extract(FS, LIBRARY, await unpack(parts.python).arrayBuffer());
      extract(FS, "/edition", await unpack(parts.edition).arrayBuffer());
    },
  });
  postMessage({ progress: 0.5 });
  return pyodide.pyimport("engine.ui.web.bridge").handle;
}

let handle;
self.onmessage = async ({ data }) => {
  try {
    if (data.parts) handle = await start(data.parts);
    postMessage({ reply: data.parts ? "" : handle(data.request) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
