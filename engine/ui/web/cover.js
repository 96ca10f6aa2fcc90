// The cover, whose words are in page.html.

import { drawAction } from "./blocks.js";
import { every, make, part } from "./dom.js";

/** @import { Act, Action } from "./protocol.js" */

/** @param {Act} act */
export function listenToCover(act) {
  const wishes = /** @type {HTMLFormElement} */ (part("wishes"));
  wishes.addEventListener("submit", (event) => event.preventDefault());
  for (const begin of every("[data-story]")) {
    begin.addEventListener("click", () => {
      const story = begin.dataset.story === "free" ? null : Number(begin.dataset.story);
      act({ ...Object.fromEntries(new FormData(wishes)), do: "begin", story });
    });
  }
}

/** @param {number} fraction */
export function showProgress(fraction) {
  part("starting").querySelector("progress")?.setAttribute("value", String(fraction));
}

export function sayResuming() {
  part("starting").append(make("span", "detail", "Finding your place…"));
}

/** @param {string} [failure] */
export function endProgress(failure) {
  part("starting").replaceChildren(failure ? make("span", "alert", failure) : "");
}

/**
 * @param {Action[]} offers
 * @param {Act} act
 */
export function showLatest(offers, act) {
  const buttons = offers.map((offer) => drawAction(offer, act));
  for (const one of buttons) one.className = "primary";
  part("latest").replaceChildren(...buttons);
}
