// Starts the engine in a worker, from the parts that `horrorcraft publish` put in the page.

/**
 * @typedef {{ call(request: object): Promise<any> }} Engine
 * @typedef {(fraction: number) => void} Progress
 */

/**
 * @param {Progress} [onProgress] Called with the part of the start that is done, from 0 to 1.
 * @returns {Promise<Engine>}
 */
export async function startEngine(onProgress = () => {}) {
  const payload = /** @type {HTMLElement} */ (document.getElementById("engine-payload"));
  /** @type {Record<string, string>} */
  const parts = {};
  for (const part of payload.querySelectorAll("script")) parts[part.dataset.part ?? ""] = part.text;
  const packed = Uint8Array.from(atob(parts.worker ?? ""), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = new Blob([await new Response(stream).blob()], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  /** @type {{ resolve(value: string): void, reject(error: Error): void }[]} */
  const waiting = [];
  /** @param {unknown} message @returns {Promise<string>} */
  const send = (message) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });
  worker.onmessage = ({ data }) => {
    if ("progress" in data) onProgress(data.progress);
    else if ("error" in data) waiting.shift()?.reject(new Error(data.error));
    else waiting.shift()?.resolve(data.reply);
  };
  await send({ parts });
  return { call: async (request) => JSON.parse(await send({ request: JSON.stringify(request) })) };
}
