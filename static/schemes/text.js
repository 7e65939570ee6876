// One box, or one for each label. A limit is counted rather than enforced, so that nothing pasted is cut off unseen.

import { own } from "../form/form.js";
import { t } from "../strings.js";

export function mount(fieldset) {
  const boxes = [...fieldset.querySelectorAll(".text-box > :is(input, textarea)")];
  const labelled = "label" in boxes[0].dataset;
  const draw = () => boxes.forEach(count);

  if (fieldset.querySelector("[data-no-paste]")) {
    for (const kind of ["paste", "drop"]) fieldset.addEventListener(kind, (event) => event.preventDefault());
  }
  fieldset.addEventListener("input", draw);
  draw();

  return {
    read() {
      const written = boxes.filter((box) => box.value.trim());
      if (written.length === 0) return undefined;
      return labelled ? Object.fromEntries(written.map((box) => [box.dataset.label, box.value])) : written[0].value;
    },
    write(value) {
      for (const box of boxes) box.value = (labelled ? own(value, box.dataset.label) : value) ?? "";
      if (value !== undefined) fieldset.querySelector("details:has(.text-box)")?.toggleAttribute("open", true);
      draw();
    },
  };
}

function count(box) {
  const counter = box.nextElementSibling;
  if (!counter) return;
  const { least, most } = counter.dataset;
  const length = [...box.value.trim()].length;
  const parts = [t("characters", { count: length }), least && t("characters_least", { least }), most && t("characters_most", { most })];
  counter.textContent = parts.filter(Boolean).join(" · ");
  counter.classList.toggle("exceeded", length > Number(most || Infinity));
}
