// The map of the places seen. places.py has laid it out, and the same is told in words beneath it.

import { make, shape } from "./dom.js";

const LINE_HEIGHT = 18;
// A wide map is shrunk no further than this, and then scrolls.
const LEAST_SCALE = 0.68;

/** @param {import("./protocol.js").Drawing} drawing */
export function drawMap({ size: [width, height], box: [wide, high], places, ways }) {
  const boxes = places.map(({ at: [x, y], lines, here }) => {
    const top = y + (high - (lines.length - 1) * LINE_HEIGHT) / 2;
    return shape(
      "g",
      { class: here ? "here" : undefined },
      shape("rect", { x, y: y + 4, width: wide, height: high - 8, rx: 3 }),
      ...lines.map((line, at) =>
        shape("text", { x: x + wide / 2, y: top + at * LINE_HEIGHT }, line),
      ),
    );
  });
  const paths = ways.map((points) => shape("path", { d: curve(points) }));
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  picture.append(...paths, ...boxes);
  picture.style.minWidth = `${width * LEAST_SCALE}px`;
  picture.style.maxWidth = `${width * 0.9}px`;
  return make("div", { class: "map", role: "group", "aria-label": "Map", tabindex: 0 }, picture);
}

/** @param {import("./protocol.js").Point[]} points */
function curve(points) {
  const steps = points.map(([x, y], at) => {
    const before = points[at - 1];
    if (!before) return `M${x} ${y}`;
    const middle = (before[1] + y) / 2;
    return `C${before[0]} ${middle} ${x} ${middle} ${x} ${y}`;
  });
  return steps.join("");
}
