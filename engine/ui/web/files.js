// Handing a file to the player, and taking one from them.

import { field, make } from "./dom.js";

// The largest save that the engine reads.
const MOST_MB = 64;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // A browser may be slow to begin reading it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFile() {
  field("upload").click();
}

/** @param {(file: File) => void} onPicked */
export function listenForUploads(onPicked) {
  const input = field("upload");
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) onPicked(file);
    // So that the same file can be picked again, once it is mended.
    input.value = "";
  });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_MB * 2 ** 20) throw new Error(`That file is over ${MOST_MB} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:(.*,)?/, ""));
    reader.onerror = () => reject(new Error("That file could not be read."));
    reader.readAsDataURL(file);
  });
}
