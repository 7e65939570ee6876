// One choice in each row. The rows share their keys, which answer the marked row and move the mark on.

import { choose, mountPlain, own } from "../form/form.js";

export function mount(fieldset) {
  const rows = [...fieldset.querySelectorAll("[data-row]")].map((element) => ({
    element,
    name: element.dataset.row,
    ...mountPlain(element),
  }));
  let marked = 0;
  const current = () => rows[marked];

  function mark(index) {
    marked = Math.max(0, Math.min(index, rows.length - 1));
    for (const row of rows) row.element.classList.toggle("marked", row === current());
  }

  rows.forEach(({ element }, index) => {
    element.addEventListener("focusin", () => mark(index));
    element.addEventListener("input", () => mark(index + 1));
  });
  mark(0);

  return {
    read() {
      const answered = rows.map((row) => [row.name, row.read()]).filter(([, value]) => value !== undefined);
      return answered.length ? Object.fromEntries(answered) : undefined;
    },

    write(value) {
      for (const row of rows) row.write(own(value, row.name));
      mark(rows.findIndex((row) => row.read() === undefined));
    },

    press({ value }) {
      const input = [...current().element.querySelectorAll("input")].find((candidate) => candidate.value === value);
      if (!input) return;
      const next = marked + 1;
      choose(input);
      mark(next); // choosing what was already chosen is no input, and yet moves on
      current().element.scrollIntoView({ block: "nearest" });
    },

    move(by) {
      mark(marked + by);
      current()?.element.scrollIntoView({ block: "nearest" });
    },

    takeBack() {
      if (current()?.read() === undefined) mark(marked - 1);
      current()?.write(undefined);
      fieldset.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
}
