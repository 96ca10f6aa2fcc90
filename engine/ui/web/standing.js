// The gauges, the story's stats, and the monsters in a fight.

import { make, part, unseen } from "./dom.js";

/** @import { Group, Meter } from "./protocol.js" */

const MOST_PIPS = 10;

/** @param {Group[]} groups */
export function showStanding(groups) {
  part("standing").replaceChildren(...groups.map(drawGroup));
}

/** @param {Group} group */
function drawGroup({ kind, name, fate, meters }) {
  return make(
    "div",
    { class: kind, role: "group", "aria-label": name },
    make("p", "label", name),
    fate && make("p", "harm", fate),
    ...meters.map(drawMeter),
  );
}

/** @param {Meter} meter */
function drawMeter({ name, reading, whole = reading, filled, size, alarming }) {
  return make(
    "p",
    { class: alarming ? "meter alarming" : "meter", title: whole },
    make("span", "", name),
    make("b", { "aria-hidden": "true" }, reading),
    unseen(` ${whole}`),
    size > 0 && drawBar(filled, size),
  );
}

/**
 * @param {number} filled
 * @param {number} size
 */
function drawBar(filled, size) {
  if (size <= MOST_PIPS) {
    const cells = Array.from({ length: size }, (_, at) => make("i", at < filled ? "full" : ""));
    return make("span", "bar", ...cells);
  }
  const [full, rest] = [make("i", "full"), make("i", "")];
  full.style.flexGrow = String(filled);
  rest.style.flexGrow = String(size - filled);
  return make("span", "bar whole", full, rest);
}
