// Drawn dice. A d6 has pips; any other die has its number, in an outline of the right shape.

import { make, shape } from "./dom.js";

/** @type {Record<number, string | undefined>} */
const OUTLINES = {
  4: "16,1 31.5,30 .5,30",
  8: "16,.5 31.5,16 16,31.5 .5,16",
  10: "16,.5 31,13 31,21 16,31.5 1,21 1,13",
  12: "16,1 31.5,12 25.5,30.5 6.5,30.5 .5,12",
  20: "16,.5 30,8.5 30,23.5 16,31.5 2,23.5 2,8.5",
};
// The cells of a three by three grid, for each face.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {import("./protocol.js").Dice} roll */
export function drawDice({ dice, sides, more }) {
  const faces = dice.map(({ face, worth }) => (worth === "critical" ? `${face} critical` : face));
  const rest = more ? ` and ${more} more` : "";
  return make(
    "span",
    { class: "dice", role: "img", "aria-label": `rolled ${faces.join(", ")}${rest}` },
    ...dice.map(({ face, worth }) => drawDie(face, sides, worth)),
    rest,
  );
}

/**
 * @param {number} face
 * @param {number} sides
 * @param {string} worth
 */
function drawDie(face, sides, worth) {
  const points = OUTLINES[sides];
  const outline = points
    ? shape("polygon", { points })
    : shape("rect", { x: 2, y: 2, width: 28, height: 28, rx: 6 });
  const cells = sides === 6 ? PIPS[face - 1] : undefined;
  const marks = cells ? [...cells].map(Number).map(drawPip) : [drawNumber(String(face), sides)];
  return shape("svg", { class: `die ${worth}`, viewBox: "0 0 32 32" }, outline, ...marks);
}

/** @param {number} cell */
function drawPip(cell) {
  return shape("circle", { cx: 9 + (cell % 3) * 7, cy: 9 + Math.floor(cell / 3) * 7, r: 2.7 });
}

/**
 * @param {string} face
 * @param {number} sides
 */
function drawNumber(face, sides) {
  const size = Math.min(15, 40 / face.length);
  return shape("text", { x: 16, y: sides === 4 ? 21 : 16.5, "font-size": size }, face);
}
