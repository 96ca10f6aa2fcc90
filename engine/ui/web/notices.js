// The two notices that lie over the page: that something went wrong, and that nothing is stored.

import { button, make, part } from "./dom.js";

/** @import { Act } from "./protocol.js" */

const UNSAVED =
  "This browser is not storing your game, so it will be lost when the page is closed.";

/** @param {string} text With none, the notice goes. */
export function showTrouble(text) {
  const dismiss = button({}, () => showTrouble(""), "Dismiss");
  part("trouble").replaceChildren(...(text ? [make("p", "", text), dismiss] : []));
}

/**
 * @param {boolean} isUnsaved
 * @param {string} game Its name in storage, if one is in play.
 * @param {Act} act
 */
export function showUnsaved(isUnsaved, game, act) {
  const notice = part("unsaved");
  // It is left alone if it is the same, or it would be read out after every answer.
  if (notice.dataset.about === `${isUnsaved} ${game}`) return;
  notice.dataset.about = `${isUnsaved} ${game}`;
  const offer = game && button({}, () => act({ do: "download", name: game }), "Download the game");
  notice.replaceChildren(...(isUnsaved ? [make("p", "", UNSAVED), offer] : []));
}
