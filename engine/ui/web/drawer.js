// The drawer beside the story, which shows one panel at a time.

import { drawBlocks } from "./blocks.js";
import { every, part } from "./dom.js";

/** @import { Act, Block } from "./protocol.js" */

const drawer = /** @type {HTMLDialogElement} */ (part("drawer"));
let shown = "";

/** @param {Act} act */
export function listenToDrawer(act) {
  for (const tab of every("[data-topic]")) {
    tab.addEventListener("click", () => act({ do: "view", topic: tab.dataset.topic }));
  }
  part("more").addEventListener("click", () => act({ do: "view", topic: shown || "inventory" }));
  part("close").addEventListener("click", closeDrawer);
  // Its children fill it, so a click on the drawer itself is on the page behind.
  drawer.addEventListener("click", ({ target }) => target === drawer && closeDrawer());
}

export function isDrawerOpen() {
  return drawer.open;
}

export function closeDrawer() {
  drawer.close();
}

/**
 * @param {string} topic
 * @param {Block[]} blocks
 * @param {Act} act
 */
export function showPanel(topic, blocks, act) {
  const panel = part("panel");
  const controls = () => every("#panel :is(button, input)");
  const focused = controls().findIndex((control) => control.matches(":focus"));
  const isNew = topic !== shown || !drawer.open;
  shown = topic;
  for (const tab of every("#tabs button")) {
    tab.ariaPressed = String(tab.dataset.topic === topic);
    if (tab.dataset.topic === topic) part("drawer-title").textContent = tab.textContent;
  }
  panel.replaceChildren(...drawBlocks(blocks, act));
  if (!drawer.open) drawer.showModal();
  // A rule's text is above the buttons that ask for one.
  if (isNew || topic === "rules") panel.scrollTop = 0;
  // The control that was used has been drawn anew, and keeps the focus.
  ((!isNew && controls()[focused]) || panel).focus({ preventScroll: true });
  const here = panel.querySelector(".here");
  if (here) for (const box of [panel, ...every("#panel .map")]) centre(here, box);
}

/**
 * In Firefox, scrollIntoView did not bring a place on the map into sight.
 * @param {Element} place
 * @param {Element} box
 */
function centre(place, box) {
  const [inner, outer] = [place.getBoundingClientRect(), box.getBoundingClientRect()];
  const left = inner.left + inner.right - outer.left - outer.right;
  box.scrollBy(left / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

/**
 * @param {Block[]} blocks
 * @param {Act} act
 */
export function sayInDrawer(blocks, act) {
  part("said").replaceChildren(...drawBlocks(blocks, act));
}
