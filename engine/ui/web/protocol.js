// The shapes of what passes between the page and bridge.py. There is no code here.

/**
 * `do` names the request, and the rest is its arguments.
 * @typedef {{ do: string, [argument: string]: unknown }} Request
 * @typedef {(request: Request) => void} Act
 * @typedef {{ text: string, request: Request, detail?: string, pressed?: boolean }} Action
 */

/**
 * @typedef {{ text: string, styles: ("emphasis" | "strong")[] }} Run
 * @typedef {{ dice: { face: number, worth: string }[], sides: number, more: number }} Dice
 * @typedef {[number, number]} Point
 * @typedef {object} Drawing
 * @property {"map"} kind
 * @property {Point} size
 * @property {Point} box
 * @property {{ at: Point, lines: string[], here: boolean }[]} places
 * @property {Point[][]} ways
 */

/**
 * @typedef {{ kind: "title", text: string, warnings: string[] }
 *   | { kind: "scene" | "round" | "alert", text: string }
 *   | { kind: "prose", runs: Run[], tip: boolean, tell?: boolean }
 *   | { kind: "lines", lines: { indent: number, runs: Run[] }[] }
 *   | { kind: "picture", picture: string, text: string }
 *   | { kind: "answer", text: string, asked: string }
 *   | { kind: "mechanics", parts: ({ text: string, tone: string } | Dice)[] }
 *   | { kind: "aside", label: string, name?: string, text: string }
 *   | { kind: "ending", text: string, outcome: string }
 *   | { kind: "table", title: string, rows: [string, string][] }
 *   | { kind: "actions", text: string, detail: string, actions: Action[] }
 *   | { kind: "form", label: string, text: string, request: Request }
 *   | Drawing} Block
 */

/**
 * @typedef {object} Option
 * @property {string} id
 * @property {string} line What to send for it.
 * @property {string} text
 * @property {string} chance
 * @property {string} roll
 * @property {string} detail
 * @property {string} stakes
 *
 * @typedef {object} Question
 * @property {string} kind
 * @property {string} text
 * @property {string} detail
 * @property {Option[]} options
 * @property {Option[]} commands
 * @property {{ text: string, reason: string }[]} locked
 * @property {boolean} open Whether it takes the player's own words.
 * @property {boolean} paragraphs Whether those may run to several paragraphs.
 * @property {number | null} [usual] The option that is taken if the player has no view.
 */

/**
 * @typedef {object} Meter
 * @property {string} name
 * @property {string} reading
 * @property {number} filled
 * @property {number} size With none, it has no bar.
 * @property {string} [whole] The reading in full.
 * @property {boolean} [alarming]
 *
 * @typedef {{ kind: string, name: string, fate: string, meters: Meter[] }} Group
 * @typedef {{ from: number, turns: Block[][] }} Earlier
 */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {Earlier | null} earlier If there is one, it replaces the story in sight.
 * @property {Block[]} blocks
 * @property {Block[]} tells Those that are not among the blocks.
 * @property {string} refusal
 * @property {Question} question
 * @property {Group[]} groups
 * @property {string[]} words The commands that can be typed.
 * @property {boolean} playing Whether the game has begun.
 * @property {boolean} undo
 *
 * @typedef {object} Frame
 * @property {string} title
 * @property {Block[]} blocks
 * @property {Block[][]} before The turns that lead up to it.
 * @property {Question | null} question
 * @property {Group[]} groups
 * @property {number} at
 * @property {number} last
 * @property {string} taken The answer that comes next.
 * @property {[number, number]} scenes Where the previous one and the next one start.
 */

/**
 * A file in storage. A save's `text` is only its first lines.
 * @typedef {{ name: string, text: string | null, story?: string, edition?: string }} Entry
 *
 * Each piece of a save is its text, or a range of those last sent for the autosave.
 * @typedef {Entry & { pieces?: (string | Point)[], autosave?: boolean, unchanged?: boolean }} Write
 */

/**
 * @typedef {object} Reply
 * @property {Write[]} writes
 * @property {{ name: string, text: string }[]} downloads
 * @property {Record<string, string>} pictures Addresses, by name. Each is sent once.
 * @property {string} game The name of the autosave, if a game is in play.
 * @property {string} [trouble]
 * @property {Action[]} [cover] To show the cover, with these offers to continue.
 * @property {Screen} [screen]
 * @property {Frame} [frame]
 * @property {boolean} [fresh] Whether the screen or the frame is the first of its game.
 * @property {Earlier} [earlier]
 * @property {Block[]} [panel]
 * @property {Block[]} [said] What came of a panel's button.
 */

export {};
