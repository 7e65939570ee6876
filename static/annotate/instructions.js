// The guidelines and the instruction pages, which stay above the item from one step to the next.

import { root, TIMEOUT_MS } from "./server.js";
import { recall, remember } from "./unsent.js";

/** @param {HTMLElement} stage */
export function mountInstructions(stage) {
  const key = `${stage.dataset.storageKey}:instructions`;
  let fold = mountGuidelines(key);
  let areRead = false;
  return {
    /** An answer was saved under these guidelines. */
    markRead() {
      areRead = true;
      fold();
    },

    /** The next item may need the room that the last one left them. */
    makeRoom() {
      if (areRead) fold();
    },

    /**
     * The next answer is recorded under the edited instructions, so those must be the ones on screen.
     * @param {string} digest
     */
    async update(digest) {
      if (digest === stage.dataset.instructionsDigest) return;
      const reply = await fetch(`${root}/`, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
      const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
      const freshStage = fresh.getElementById("step");
      if (!freshStage) throw new Error("The login has ended.");
      stage.dataset.instructionsDigest = freshStage.dataset.instructionsDigest;
      for (const panel of document.querySelectorAll("main > .instructions")) panel.remove();
      document.getElementById("notice")?.before(...fresh.querySelectorAll("main > .instructions"));
      fold = mountGuidelines(key);
      areRead = false;
    },
  };
}

/**
 * The guidelines stand open until the first answer, and after it for as long as they push nothing out of view.
 * Once the person opens or folds them, that holds until their text changes.
 * @param {string} key
 * @returns {() => void} Folds them, unless the person has decided.
 */
function mountGuidelines(key) {
  const panel = document.getElementById("instructions");
  if (!(panel instanceof HTMLDetailsElement)) return () => {};
  const text = panel.textContent;
  const choice = () => (recall(key)?.text === text ? recall(key) : null);
  panel.open = choice()?.open ?? true;
  panel.querySelector("summary")?.addEventListener("click", () => remember(key, { text, open: !panel.open }));
  return () => {
    if (choice() || fitsAboveItem(panel)) return;
    panel.open = false;
    remember(key, { text, open: false });
  };
}

/** The bar, and the margins around the guidelines and the item. */
const FRAME_PIXELS = 140;

/**
 * Whether the guidelines stand beside the questions, and leave room for the whole item below them.
 * @param {HTMLElement} panel
 */
function fitsAboveItem(panel) {
  const item = document.querySelector("#step .item > .display");
  const questions = document.querySelector("#step .task > .questions");
  if (!item || !questions || item.querySelector("img, video")) return false;
  const own = panel.getBoundingClientRect();
  const isBeside = questions.getBoundingClientRect().top < own.bottom;
  return isBeside && own.height + item.getBoundingClientRect().height + FRAME_PIXELS <= window.innerHeight;
}
