// Brings the page into line with one of the engine's replies: what is in sight, and the focus.

import { addPictures } from "./blocks.js";
import { showLatest } from "./cover.js";
import { part } from "./dom.js";
import { closeDrawer, isDrawerOpen, sayInDrawer, showPanel } from "./drawer.js";
import { download } from "./files.js";
import { forgetDigits } from "./keys.js";
import { showTrouble } from "./notices.js";
import { focusQuestion, showAsked, showQuestion } from "./question.js";
import { showPosition } from "./replay.js";
import { showStanding } from "./standing.js";
import { addEarlier, addTurn, clearStory } from "./story.js";

/** @import { Act, Frame, Reply, Request, Screen } from "./protocol.js" */

/**
 * @param {Reply} reply
 * @param {Request} request
 * @param {Act} act
 */
export function show(reply, request, act) {
  const { cover, screen, frame, earlier, panel, trouble } = reply;
  forgetDigits();
  addPictures(reply.pictures);
  for (const { name, text } of reply.downloads) download(name, text);
  if (!panel && (cover || screen || frame)) closeDrawer();
  if (reply.fresh) clearStory();
  if (cover) showCover(cover, act);
  if (screen) showScreen(screen, Boolean(reply.fresh), act);
  if (frame) showFrame(frame, Boolean(reply.fresh), act);
  if (earlier) readFrom(addEarlier(earlier, act));
  if (panel) showPanel(String(request.topic ?? "saves"), panel, act);
  sayInDrawer(reply.said ?? [], act);
  complain(trouble ?? "", act);
}

/**
 * An open drawer would hide a notice on the page.
 * @param {string} text
 * @param {Act} act
 */
export function complain(text, act) {
  if (text && isDrawerOpen()) sayInDrawer([{ kind: "alert", text }], act);
  else showTrouble(text);
}

/**
 * @param {"cover" | "setup" | "play" | "replay"} view
 * @param {string} title
 */
function turnTo(view, title) {
  document.body.dataset.view = view;
  document.title = title;
  part("running-title").textContent = title;
}

/**
 * @param {NonNullable<Reply["cover"]>} offers
 * @param {Act} act
 */
function showCover(offers, act) {
  const title = part("cover-title");
  showLatest(offers, act);
  if (document.body.dataset.view === "cover") return;
  turnTo("cover", title.textContent ?? "");
  clearStory();
  title.focus({ preventScroll: true });
  scrollTo({ top: 0, behavior: "instant" });
}

/**
 * @param {Screen} screen
 * @param {boolean} isFresh
 * @param {Act} act
 */
function showScreen(screen, isFresh, act) {
  turnTo(screen.playing ? "play" : "setup", screen.title);
  if (screen.earlier) {
    clearStory();
    addEarlier(screen.earlier, act);
  }
  const turn = addTurn(screen.blocks, act);
  showStanding(screen.groups);
  showQuestion(screen, act);
  part("undo").ariaDisabled = String(!screen.undo);
  if (!isDrawerOpen()) focusQuestion(screen.question);
  // New text starts at the top of the window, unless the page ends before that.
  const behavior = isFresh || screen.earlier ? "instant" : "auto";
  if (turn) turn.scrollIntoView({ block: "start", behavior });
  else if (isFresh) scrollTo({ top: 0, behavior });
  else if (screen.refusal) part("refusal").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Frame} frame
 * @param {boolean} isFresh
 * @param {Act} act
 */
function showFrame(frame, isFresh, act) {
  turnTo("replay", frame.title);
  clearStory();
  addEarlier({ from: 0, turns: frame.before }, act);
  const turn = addTurn(frame.blocks, act);
  showStanding(frame.groups);
  showAsked(frame.question, frame.taken);
  showPosition(frame);
  if (isFresh) part("step-on").focus({ preventScroll: true });
  turn?.scrollIntoView({ block: "start", behavior: "instant" });
}

/** @param {HTMLElement | undefined} turn */
function readFrom(turn) {
  if (!turn) return;
  turn.tabIndex = -1;
  turn.focus({ preventScroll: true });
  turn.scrollIntoView({ block: "center", behavior: "instant" });
}
