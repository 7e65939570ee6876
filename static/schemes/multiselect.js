// Nothing ticked is no answer. "None of these" is the answer [].

export function mount(fieldset) {
  const boxes = [...fieldset.querySelectorAll("input[name]")];
  const none = fieldset.querySelector("[data-none]");
  const limits = fieldset.querySelector("[data-most]");
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const draw = () => limits?.classList.toggle("exceeded", ticked().length > Number(limits.dataset.most || Infinity));

  fieldset.addEventListener("input", ({ target }) => {
    if (target === none) for (const box of boxes) box.checked = false;
    else if (none && boxes.includes(target)) none.checked = false;
    draw();
  });

  return {
    read: () => (ticked().length || none?.checked ? ticked() : undefined),
    write(value) {
      const labels = Array.isArray(value) ? value : undefined;
      for (const box of boxes) box.checked = labels?.includes(box.value) ?? false;
      if (none) none.checked = labels?.length === 0;
      draw();
    },
  };
}
