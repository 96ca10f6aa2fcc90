// The story so far. Only what is added to #story is announced; #past holds what is drawn again.

import { drawBlocks } from "./blocks.js";
import { make, part } from "./dom.js";

/** @import { Act, Block, Earlier } from "./protocol.js" */

// The number of the first turn in sight.
let first = 0;

/** @param {Act} act */
export function listenForEarlier(act) {
  part("earlier").addEventListener("click", () => act({ do: "earlier", before: first }));
}

export function clearStory() {
  part("past").replaceChildren();
  part("story").replaceChildren();
  part("earlier").hidden = true;
}

/**
 * Gives the last of the turns, which is where a reader who is going back reads on from.
 * @param {Earlier} earlier
 * @param {Act} act
 */
export function addEarlier({ from, turns }, act) {
  const drawn = turns.map((blocks) => drawTurn(blocks, act));
  part("past").prepend(...drawn);
  first = from;
  part("earlier").hidden = from === 0;
  return drawn.at(-1);
}

/**
 * @param {Block[]} blocks
 * @param {Act} act
 */
export function addTurn(blocks, act) {
  return blocks.length > 0 ? part("story").appendChild(drawTurn(blocks, act)) : undefined;
}

/**
 * @param {Block[]} blocks
 * @param {Act} act
 */
function drawTurn(blocks, act) {
  return make("div", "turn", ...drawBlocks(blocks, act));
}
