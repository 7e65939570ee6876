// One question of the item: everyone's answers in read-only widgets, and the adjudicator's ruling.

import { mountForm, own } from "../form/form.js";

export async function mountMatter(element) {
  const { name, state } = element.dataset;
  const inputs = (part) => [...element.querySelectorAll(`.ruling [data-part=${part}]`)];
  const ticked = (part) => inputs(part).filter((input) => input.checked).map((input) => input.value);
  const tick = (part, values) => inputs(part).forEach((input) => (input.checked = values.includes(input.value)));
  const [reason] = inputs("reason");
  const error = element.querySelector(".ruling > .error");
  const widget = element.querySelector(".own");

  const shown = [...element.querySelectorAll(".answered")].map(async (answered) => {
    (await mountForm(answered, { readOnly: true })).write({ [name]: JSON.parse(answered.dataset.value) });
  });
  const [form] = await Promise.all([mountForm(widget), ...shown]);

  const matter = {
    element,
    name,
    waiting: "waiting" in element.dataset,
    press: (event) => form.press(event),

    /** The ruling so far, or undefined while it is untouched. */
    read() {
      const [outcome] = ticked("outcome");
      const [confidence] = ticked("confidence");
      const causes = ticked("causes");
      if (!outcome && !confidence && !causes.length && !reason.value.trim()) return undefined;
      const value = outcome === "value" ? own(form.read(), name) : undefined;
      return { outcome, value, causes, reason: reason.value, confidence, seen: state };
    },

    write(ruling = {}) {
      form.write({ [name]: ruling.value });
      tick("outcome", [ruling.outcome]);
      tick("causes", ruling.causes ?? []);
      tick("confidence", [ruling.confidence]);
      reason.value = ruling.reason ?? "";
    },

    showError(message) {
      error.textContent = message ?? "";
      error.hidden = !message;
      if (!message) return;
      element.open = true;
      error.focus({ preventScroll: true });
      error.scrollIntoView({ block: "center" });
    },
  };

  // A widget may bring its "other" box along, but that is a question of its own here.
  for (const fieldset of element.querySelectorAll("fieldset[data-scheme]")) {
    if (fieldset.dataset.scheme !== name) fieldset.style.display = "none";
  }
  widget.addEventListener("input", () => {
    element.open = true; // a span is marked in the item, outside its question
    tick("outcome", ["value"]);
  });
  for (const input of inputs("outcome")) {
    input.addEventListener("change", () => input.value !== "value" && form.write({}));
  }
  element.querySelector("[data-reset]").addEventListener("click", () => matter.write());
  element.addEventListener("input", () => matter.showError(undefined));
  return matter;
}
