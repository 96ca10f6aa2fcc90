// Starts the engine, and takes the page's requests to it one at a time.

import { endProgress, listenToCover, sayResuming, showProgress } from "./cover.js";
import { part } from "./dom.js";
import { listenToDrawer } from "./drawer.js";
import { inBase64, listenForUploads, pickFile } from "./files.js";
import { listenForKeys } from "./keys.js";
import { send } from "./link.js";
import { showUnsaved } from "./notices.js";
import { listenForTyping } from "./question.js";
import { listenToReplay } from "./replay.js";
import { startEngine } from "./runtime.js";
import { complain, show } from "./show.js";
import { Storage } from "./storage.js";
import { listenForEarlier } from "./story.js";

/** @import { Request } from "./protocol.js" */

const storage = new Storage();
const engine = startEngine(showProgress);
/** @type {Promise<void>} */
let queue = Promise.resolve();
// How many requests are not yet stored, and those that are not yet shown.
let unfinished = 0;
/** @type {Set<Request>} */
const unshown = new Set();

/** @param {Request} request */
function act(request) {
  if (request.do === "pick") return pickFile();
  // An answer given before the last one shows would be to a question that nobody has seen.
  const isRepeat = [...unshown].some((other) => other.do === request.do);
  if (isRepeat && request.do !== "seek" && request.do !== "view") return;
  unshown.add(request);
  document.body.dataset.busy = String(++unfinished);
  queue = queue
    .then(() => serve(request))
    .catch(fail)
    .finally(() => {
      unshown.delete(request);
      if (--unfinished === 0) delete document.body.dataset.busy;
    });
}

/** @param {Request} request */
async function serve(request) {
  const reply = await send(await engine, storage, request);
  if (!reply) return;
  try {
    show(reply, request, act);
  } finally {
    unshown.delete(request);
    for (const write of reply.writes) await storage.write(write);
  }
  remember(reply.game);
  showUnsaved(storage.isBehind || !(await storage.works), reply.game, act);
}

/** @param {unknown} error */
function fail(error) {
  complain(error instanceof Error ? error.message : String(error), act);
}

/**
 * The tab's own history outlasts a reload, and is shared with no other tab.
 * @param {string} game
 */
function remember(game) {
  if (game !== (history.state?.game ?? "")) history.replaceState({ game }, "");
}

listenToCover(act);
listenForTyping(act);
listenForEarlier(act);
listenToDrawer(act);
listenToReplay(act);
listenForKeys();
listenForUploads((file) => {
  inBase64(file).then((data) => act({ do: "upload", file: file.name, data }), fail);
});
part("back").addEventListener("click", () => act({ do: "leave" }));
part("undo").addEventListener("click", () => {
  if (part("undo").ariaDisabled !== "true") act({ do: "line", line: "/undo" });
});
addEventListener("beforeunload", (event) => {
  if (storage.isBehind) event.preventDefault();
});
engine.then(
  () => endProgress(),
  (error) => endProgress(error.message),
);

const game = history.state?.game;
act({ do: "leave" });
if (game && (await storage.works)) {
  sayResuming();
  act({ do: "open", name: game, reloaded: true });
}
