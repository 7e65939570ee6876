// What the span and link widgets share: a button for each label, and a row for each thing marked.

import { t } from "../../strings.js";
import { element } from "../elements.js";

/** Label -> its button and how it looks. */
export function readLabels(fieldset) {
  const buttons = [...fieldset.querySelectorAll("button[data-label]")];
  return new Map(buttons.map((button) => [button.dataset.label, describe(button)]));
}

function describe(button) {
  const colour = getComputedStyle(button).getPropertyValue("--colour") || "var(--edge)";
  return { button, colour, shown: button.dataset.shown };
}

/** A draft may hold a label that has since left the config. */
export function lookOf(labels, label) {
  return labels.get(label) ?? { colour: "var(--edge)", shown: label };
}

export function showPressed(labels, pressed) {
  for (const [label, { button }] of labels) button.ariaPressed = String(label === pressed);
}

/** Fills a list. A row is `{ look, words, stretches, remove }`, where `words` are strings and elements. */
export function drawRows(list, passage, rows) {
  list.replaceChildren(...rows.map((row, index) => drawRow(list, passage, row, index)));
  list.hidden = !rows.length;
}

function drawRow(list, passage, { look, words, stretches, remove }, index) {
  const quoted = element("span", { className: "quoted" }, ...words);
  const button = element("button", { type: "button", className: "quiet" }, "×");
  button.ariaLabel = t("span_remove", { label: look.shown, text: quoted.textContent });
  button.addEventListener("click", ({ detail }) => {
    remove();
    const byKeyboard = detail === 0;
    const neighbour = list.children[index] ?? list.lastElementChild;
    if (byKeyboard) (neighbour?.querySelector("button") ?? passage.host).focus();
  });
  const row = element("li", {}, element("bdi", { className: "tag" }, look.shown), quoted, button);
  row.style.setProperty("--colour", look.colour);
  for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => passage.point(stretches));
  for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, () => passage.point([]));
  return row;
}

export function byStretch(a, b) {
  return a.start - b.start || a.end - b.end;
}
