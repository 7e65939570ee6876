// Nothing ticked is no answer. "None of these" is the answer [].

export function mount(fieldset) {
  const boxes = [...fieldset.querySelectorAll("input[name]")];
  const none = fieldset.querySelector("[data-none]");

  fieldset.addEventListener("input", ({ target }) => {
    for (const other of target === none ? boxes : [none]) other.checked = false;
  });

  return {
    read() {
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      return ticked.length || none.checked ? ticked : undefined;
    },
    write(value) {
      const ticked = Array.isArray(value) ? value : undefined;
      for (const box of boxes) box.checked = ticked?.includes(box.value) ?? false;
      none.checked = ticked?.length === 0;
    },
  };
}
