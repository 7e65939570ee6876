// Turns the mouse, a finger and the keyboard into a passage's selection.

import { overlaps } from "./cells.js";

const REACH = 1_000; // code points within which the next line is looked for, since measuring is slow

export function listen(passage) {
  const { host } = passage;
  let byTouch = false;

  host.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType !== "mouse"));
  host.addEventListener("click", (event) => click(passage, event, byTouch));
  host.addEventListener("keydown", keyHandler(passage));
  // A drag may begin or end outside the text, so the whole page is heard.
  document.addEventListener("mouseup", function released(event) {
    if (!host.isConnected) return document.removeEventListener("mouseup", released);
    if (event.button !== 0 || event.target.closest?.("[data-label]")) return;
    const stretch = browserSelection(passage);
    if (stretch && passage.pen?.selected) {
      getSelection().removeAllRanges();
      passage.pen.selected(stretch);
    }
  });
}

/** What is selected in the passage, by whatever means. Only the keyboard's selection stays, as its place in the text. */
export function takeSelection(passage) {
  const dragged = browserSelection(passage);
  const stretch = dragged ?? passage.selection;
  if (dragged) getSelection().removeAllRanges();
  if (dragged || passage.selection?.tapped) passage.select(null);
  return stretch;
}

function browserSelection(passage) {
  const selection = getSelection();
  return selection.rangeCount && !selection.isCollapsed ? passage.stretchIn(selection.getRangeAt(0)) : null;
}

/** A tap selects a word, a second tap stretches the selection to there, and a tap inside it lets it go. */
function click(passage, event, byTouch) {
  if (event.target.closest("a")) event.preventDefault();
  if (browserSelection(passage)) return;
  const { selection, pen } = passage;
  const piece = event.target.closest("mark");
  if (piece && pen?.clicked) return pen.clicked(passage.stretchOf(piece));
  if (!byTouch) return selection && passage.select(null);
  const word = wordAt(passage, event.clientX, event.clientY);
  if (!word || (selection && overlaps(word, selection))) passage.select(null);
  else passage.select({ ...spanning(selection ?? word, word), tapped: true });
}

function wordAt(passage, x, y) {
  const letters = passage.lettersAround(...caretAt(x, y));
  const distances = passage.boxes(letters).map((box) => Math.hypot(gap(x, box.left, box.right), gap(y, box.top, box.bottom)));
  const letter = letters[indexOfLeast(distances)];
  return letter && passage.words.find((word) => overlaps(word, letter));
}

/** A node and an offset in it. Safari knows only the older of the two functions. */
function caretAt(x, y) {
  const position = document.caretPositionFromPoint?.(x, y);
  const range = position ? null : document.caretRangeFromPoint?.(x, y);
  return position ? [position.offsetNode, position.offset] : [range?.startContainer, range?.startOffset];
}

function keyHandler(passage) {
  let anchor; // where the selection began
  let head; // the end that moves

  function target(event) {
    const steps = event.ctrlKey || event.altKey ? passage.letters : passage.words;
    const forwards = getComputedStyle(passage.host).direction === "rtl" ? "ArrowLeft" : "ArrowRight";
    if (event.key === "End") return steps.at(-1);
    if (event.key === "Home" || !head) return steps[0];
    if (event.key === "ArrowUp" || event.key === "ArrowDown") return wordOnNextLine(passage, head, event.key === "ArrowDown");
    const inside = steps.filter((step) => overlaps(step, head));
    if (inside.length > 1) {
      // From a word to its letters: the selection's far end gives way first.
      return event.key === forwards ? (event.shiftKey ? after(steps, head) : inside[0]) : inside.at(event.shiftKey ? -2 : -1);
    }
    return event.key === forwards ? after(steps, head) : steps.findLast((step) => step.end <= head.start);
  }

  function move(event) {
    if (!passage.selection) anchor = null;
    const next = target(event) ?? head;
    if (!next) return;
    if (!event.shiftKey || !anchor) anchor = next;
    head = next;
    const shrunk = head.start >= anchor.start && head.end < anchor.end;
    passage.select(shrunk ? { start: anchor.start, end: head.end } : spanning(anchor, head));
    const pieces = [...passage.host.querySelectorAll(".selected")];
    pieces.at(head.start < anchor.start ? 0 : -1)?.scrollIntoView({ block: "nearest" });
  }

  return (event) => {
    if (event.metaKey) return;
    if (/^(Arrow|Home|End)/.test(event.key)) {
      move(event);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      const stretch = takeSelection(passage);
      if (stretch) for (const layer of passage.layers) layer.removeIn?.(stretch);
    } else {
      if (event.key === "Escape") passage.select(null);
      return;
    }
    event.preventDefault();
  };
}

function wordOnNextLine(passage, from, downwards) {
  const [here] = passage.boxes([from]);
  const near = passage.words.filter((word) => Math.abs(word.start - from.start) < REACH);
  const distances = passage.boxes(near).map((box) => {
    const rise = (box.top - here.top) * (downwards ? 1 : -1);
    return rise > here.height / 2 ? Math.round(rise / here.height) * innerWidth + Math.abs(box.left - here.left) : Infinity;
  });
  return near[indexOfLeast(distances)];
}

function after(steps, stretch) {
  return steps.find((step) => step.start >= stretch.end);
}

function spanning(a, b) {
  return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
}

function gap(value, low, high) {
  return Math.max(low - value, value - high, 0);
}

/** -1 if no number is finite. */
function indexOfLeast(numbers) {
  return numbers.reduce((best, number, index) => (number < (numbers[best] ?? Infinity) ? index : best), -1);
}
