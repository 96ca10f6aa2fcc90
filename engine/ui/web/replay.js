// The controls of a replay.

import { field, part } from "./dom.js";

/** @import { Act, Frame } from "./protocol.js" */

/**
 * Where each button leads from the frame in sight.
 * @type {Record<string, number>}
 */
let leads = {};

/** @param {Act} act */
export function listenToReplay(act) {
  const seek = field("seek");
  for (const id of ["scene-back", "step-back", "step-on", "scene-on"]) {
    part(id).addEventListener("click", () => act({ do: "seek", at: leads[id] }));
  }
  seek.addEventListener("input", () => act({ do: "seek", at: seek.valueAsNumber }));
  part("take-over").addEventListener("click", () => act({ do: "take over" }));
  part("stop-watching").addEventListener("click", () => act({ do: "stop watching" }));
}

/** @param {Frame} frame */
export function showPosition({ at, last, scenes: [back, on] }) {
  leads = { "scene-back": back, "step-back": at - 1, "step-on": at + 1, "scene-on": on };
  const seek = field("seek");
  seek.max = String(last);
  // A frame that comes late must not pull the slider from under the player's finger.
  if (!seek.matches(":active")) seek.value = String(at);
  part("position").textContent = `Answer ${at} of ${last}`;
}
