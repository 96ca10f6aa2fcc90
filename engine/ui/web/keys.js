// The keys that work anywhere outside a text field and the drawer.

import { every, part } from "./dom.js";
import { isDrawerOpen } from "./drawer.js";

// How long to wait for the second digit of a number, if there could be one.
const WAIT_MS = 700;
/** @type {Record<string, string | undefined>} */
const REPLAY = {
  ArrowLeft: "step-back",
  ArrowRight: "step-on",
  "[": "scene-back",
  "]": "scene-on",
};

let digits = "";
let timer = 0;

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || isDrawerOpen()) return;
    if (target instanceof HTMLInputElement) {
      if (key === "Escape" && target.id === "line") part("question").focus();
    } else if (press(key, event.repeat)) event.preventDefault();
  });
}

/** A number that was begun at one question must not answer the next. */
export function forgetDigits() {
  clearTimeout(timer);
  digits = "";
}

/**
 * Gives whether the key meant anything.
 * @param {string} key
 * @param {boolean} isHeld
 */
function press(key, isHeld) {
  const { view } = document.body.dataset;
  const control = view === "replay" && REPLAY[key];
  if (control) part(control).click();
  else if (view !== "play" && view !== "setup") return false;
  else if (key === "/") part("line").focus();
  else if (!/^\d$/.test(key)) return false;
  else if (!isHeld) typeDigit(key);
  return true;
}

/** @param {string} digit */
function typeDigit(digit) {
  const options = every("#question button:has(.number)");
  const typed = digits + digit;
  const option = options[Number(typed) - 1];
  forgetDigits();
  if (Number(typed) * 10 > options.length) option?.click();
  else if (option) {
    digits = typed;
    option.focus();
    timer = window.setTimeout(() => option.click(), WAIT_MS);
  }
}
