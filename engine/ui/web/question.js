// The open question: its options as buttons, and the line to type in.

import { drawBlocks } from "./blocks.js";
import { button, field, make, part, unseen, whenEntered } from "./dom.js";

/** @import { Act, Option, Question, Screen } from "./protocol.js" */

// So many short options are set in columns.
const LONG_LIST = 8;
/** @type {Record<string, string | undefined>} */
const HINTS = { dice: "The faces, such as 4 2 6", free: "Your story, or a command" };

// Whether the last question had no options.
let hadToType = false;
let takesParagraphs = false;

/** @param {Act} act */
export function listenForTyping(act) {
  whenEntered(part("typing"), () => {
    const line = field("line").value;
    if (line.trim()) act({ do: "line", line });
  });
  field("line").addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!takesParagraphs || !pasted.includes("\n")) return;
    event.preventDefault();
    // A field drops new lines, but keeps Unicode's line separator, which the engine reads as one.
    const line = field("line");
    const [start, end] = [line.selectionStart ?? 0, line.selectionEnd ?? 0];
    line.setRangeText(pasted.replace(/\r?\n/g, " \u2028"), start, end, "end");
  });
}

/**
 * @param {Screen} screen
 * @param {Act} act
 */
export function showQuestion({ question, tells, words, refusal }, act) {
  const line = field("line");
  /** @type {(option: Option, number?: number) => HTMLElement} */
  const drawOption = (option, number) =>
    button(
      { class: number && number - 1 === question.usual ? "option usual" : "option" },
      // The second click of a pair would fall on the next question's option.
      (event) => event.detail < 2 && act({ do: "line", line: option.line }),
      ...optionParts(option, number),
    );
  part("question").replaceChildren(
    ...drawBlocks(tells, act),
    ...drawQuestion(question, drawOption),
  );
  part("refusal").textContent = refusal;
  part("typing").className = question.open ? "open" : "";
  part("typing").hidden = !question.open && words.length === 0;
  // A list of commands would only be in the way of the player's own words.
  const offered = question.open ? [] : words;
  part("words").replaceChildren(...offered.map((value) => make("option", { value })));
  line.placeholder = HINTS[question.kind] ?? (question.open ? "Your answer" : "Or type a command");
  line.ariaLabel = question.open ? question.text || "Your answer" : "Command";
  line.spellcheck = question.open;
  takesParagraphs = question.paragraphs;
  if (!refusal) line.value = "";
}

/**
 * A replay's question, which can only be read.
 * @param {Question | null} question
 * @param {string} taken
 */
export function showAsked(question, taken) {
  /** @type {(option: Option, number?: number) => HTMLElement} */
  const drawOption = (option, number) =>
    make(
      "div",
      option.id === taken ? "option taken" : "option",
      ...optionParts(option, number),
      option.id === taken && unseen(" (taken)"),
    );
  const over = [make("p", { id: "asked", class: "unseen" }, "The game is over.")];
  part("question").replaceChildren(...(question ? drawQuestion(question, drawOption) : over));
  part("refusal").textContent = "";
}

/**
 * A player who types by choice goes on typing.
 * A phone's keyboard would hide the story, so it is not called up.
 * @param {Question} question
 */
export function focusQuestion({ open, options }) {
  const line = field("line");
  const isAtHand = document.activeElement === line || matchMedia("(pointer: fine)").matches;
  const isTyping = document.activeElement === line && !part("typing").hidden && !hadToType;
  hadToType = open && options.length === 0;
  ((hadToType && isAtHand) || isTyping ? line : part("question")).focus({ preventScroll: true });
}

/**
 * @param {Question} question
 * @param {(option: Option, number?: number) => HTMLElement} drawOption
 */
function drawQuestion({ kind, text, detail, options, commands, locked }, drawOption) {
  const [first = "", ...more] = text.split("\n");
  const isBrief = options.every(
    (one) => one.text.length < 24 && one.detail.length < 48 && !one.roll,
  );
  const layout = kind === "card" ? "cards" : isBrief && options.length > LONG_LIST ? "columns" : "";
  const entries = [
    ...options.map((option, at) => drawOption(option, at + 1)),
    ...locked.map(drawLocked),
    ...commands.map((command) => drawOption(command)),
  ];
  const drawn = [
    make("p", { id: "asked", class: first ? "asked" : "unseen" }, first || "What do you do?"),
    more.length > 0 && make("p", "more", more.join("\n")),
    detail && make("p", "detail", detail),
    entries.length > 0 && make("ul", layout, ...entries.map((entry) => make("li", "", entry))),
  ];
  return drawn.filter((one) => one instanceof HTMLElement);
}

/**
 * The spaces keep the parts from running together when they are read aloud.
 * @param {Option} option
 * @param {number} [number]
 */
function optionParts({ text, chance, roll, detail, stakes }, number) {
  return [
    make("span", number ? "number" : "mark", number ? `${number} ` : ""),
    make("span", "text", `${text} `),
    chance && make("span", "chance", `${chance} `),
    roll && make("span", "notes", `${roll} `),
    detail && make("span", "notes", `${detail} `),
    stakes && make("span", "stakes", unseen("Stakes: "), stakes),
  ];
}

/** @param {Question["locked"][number]} locked */
function drawLocked({ text, reason }) {
  return make(
    "div",
    "option locked",
    make("span", "mark"),
    make("span", "text", `${text} `),
    make("span", "notes", reason ? `Locked: ${reason}` : "Locked"),
  );
}
