// Draws the blocks that the story and the panels are made of.

import { drawDice } from "./dice.js";
import { button, make, unseen, whenEntered } from "./dom.js";
import { drawMap } from "./map.js";

/** @import { Act, Action, Block, Run } from "./protocol.js" */

// On a phone, a table with a row so long has its headings above its text.
const LONG_ROW = 70;

/** @type {Map<string, string>} */
const pictures = new Map();

/** @param {Record<string, string>} addresses */
export function addPictures(addresses) {
  for (const [name, address] of Object.entries(addresses)) pictures.set(name, address);
}

/**
 * @param {Block[]} blocks
 * @param {Act} act
 */
export function drawBlocks(blocks, act) {
  return blocks.map((block) => drawBlock(block, act));
}

/**
 * @param {Block} block
 * @param {Act} act
 * @returns {HTMLElement}
 */
function drawBlock(block, act) {
  switch (block.kind) {
    case "title":
      return make("div", "title", make("p", "name", block.text), drawWarnings(block.warnings));
    case "scene":
      return make("h2", "scene", block.text);
    case "round":
    case "alert":
      return make("p", block.kind, block.text);
    case "prose": {
      const look = block.tell ? "tell" : block.tip ? "tip" : "";
      return make("p", look, block.tip && make("b", "", "Tip "), ...block.runs.map(drawRun));
    }
    case "lines":
      return make("div", "lines", ...block.lines.map(drawLine));
    case "picture": {
      const src = pictures.get(block.picture);
      return src ? make("img", { src, alt: block.text }) : make("p", "", block.text);
    }
    case "answer":
      return make("p", "answer", block.asked && make("small", "", `${block.asked} `), block.text);
    case "mechanics":
      return make(
        "p",
        "mechanics",
        ...block.parts.map((one) =>
          "dice" in one ? drawDice(one) : make("span", one.tone, one.text),
        ),
      );
    case "aside":
      return make(
        "p",
        "aside",
        make("small", "label", `${block.label} `),
        block.name && make("b", "", `${block.name} `),
        block.text,
      );
    case "ending": {
      const outcome = make("small", "label", `The end · ${block.outcome} `);
      return make("h2", "ending", outcome, block.text);
    }
    case "table":
      return make(
        "div",
        block.rows.some(([, text]) => text.length > LONG_ROW) ? "table wordy" : "table",
        block.title && make("h2", "label", block.title),
        ...block.rows.map(drawRow),
      );
    case "actions":
      return make(
        "div",
        { class: "actions", role: "group", "aria-label": block.text || undefined },
        block.text && make("p", "name", block.text),
        block.detail && make("p", "detail", block.detail),
        make("div", "buttons", ...block.actions.map((action) => drawAction(action, act))),
      );
    case "form":
      return drawForm(block, act);
    case "map":
      return drawMap(block);
  }
}

/** @param {string[]} warnings */
function drawWarnings(warnings) {
  const listed = ` ${warnings.join(", ")}`;
  return warnings.length > 0 && make("p", "warnings", make("b", "", "Content warnings"), listed);
}

/** @param {Run} run */
function drawRun({ text, styles }) {
  const words = styles.includes("emphasis") ? make("em", "", text) : text;
  return styles.includes("strong") ? make("strong", "", words) : words;
}

/**
 * Where the line is too long, its indent gives way before its words are wrapped.
 * @param {{ indent: number, runs: Run[] }} line
 */
function drawLine({ indent, runs }) {
  const line = make("p", "", make("span", "", ...runs.map(drawRun)));
  line.style.setProperty("--indent", `${indent}ch`);
  return line;
}

/** @param {[string, string]} row */
function drawRow([heading, text]) {
  if (!heading || !text) return make("p", "", heading || text);
  return make("p", "row", make("b", "", heading, unseen(": ")), make("span", "", text));
}

/**
 * @param {Action} action
 * @param {Act} act
 */
export function drawAction({ text, detail, request, pressed }, act) {
  let isSure = request.do !== "delete";
  const drawn = button({ "aria-pressed": pressed?.toString() }, (event) => {
    if (event.detail > 1) return;
    if (isSure) act(request);
    else drawn.textContent = "Delete for good?";
    isSure = true;
  });
  drawn.append(text, detail ? make("small", "", ` ${detail}`) : "");
  return drawn;
}

/**
 * @param {Extract<Block, { kind: "form" }>} block
 * @param {Act} act
 */
function drawForm({ label, text, request }, act) {
  const id = `field-${request.line}`;
  const input = make("input", { id, type: "text", required: "", autocomplete: "off" });
  const form = make("form", "", make("label", { for: id }, label), input, make("button", "", text));
  whenEntered(form, () => {
    if (input.reportValidity()) act({ ...request, line: `${request.line} ${input.value}` });
  });
  return form;
}
