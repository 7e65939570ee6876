// A choice that submits itself, where it is all that an annotator's page asks.

import { choose, mountPlain } from "../form/form.js";

export function mount(fieldset) {
  const page = fieldset.closest("form#step");
  const isAlone = () => page?.querySelectorAll("fieldset[data-scheme]:not([hidden]):has(> legend)").length === 1;
  const advance = () => fieldset.querySelector("[data-advances]") && isAlone() && page.requestSubmit();

  // Arrow keys also click radio buttons, but only in passing, and with no count of clicks.
  fieldset.addEventListener("click", ({ target, detail }) => {
    if (detail && target.matches("input")) setTimeout(advance);
  });

  return {
    ...mountPlain(fieldset),
    press(input) {
      choose(input);
      advance();
    },
  };
}
