// Brings server-rendered questions to life.
//
// A type's script exports `mount(fieldset)`, which returns its widget:
//   read()          the answer, or undefined while there is none
//   write(value)    show an answer or a draft; undefined clears
//   press(element)  optional: what the element's shortcut key does, if that is not a click
// A widget announces a change with an `input` event that bubbles.

export async function mountForm(root) {
  const fieldsets = [...root.querySelectorAll("fieldset[data-scheme]")];
  const scripts = await Promise.all(fieldsets.map(({ dataset }) => dataset.script && import(dataset.script)));
  const questions = fieldsets.map((fieldset, index) => ({
    fieldset,
    name: fieldset.dataset.scheme,
    widget: (scripts[index]?.mount ?? mountPlain)(fieldset),
  }));
  for (const { fieldset } of questions) fieldset.addEventListener("input", () => showError(fieldset, undefined));

  return {
    read() {
      const answers = questions.map(({ name, widget }) => [name, widget.read()]);
      return Object.fromEntries(answers.filter(([, value]) => value !== undefined));
    },

    write(answers) {
      for (const { name, widget } of questions) widget.write(own(answers, name));
    },

    /** Shows each scheme's error under its question, and takes the person to the first. */
    showErrors(errors) {
      for (const { name, fieldset } of questions) showError(fieldset, own(errors, name));
      const first = root.querySelector("fieldset.invalid");
      if (!first) return;
      first.scrollIntoView({ block: "center" });
      if (!first.contains(document.activeElement)) first.querySelector(TAB_STOPS)?.focus({ preventScroll: true });
    },

    /** Acts on a keydown that is one of the form's shortcuts, and says whether it was. */
    press(event) {
      for (const key of shortcutKeys(event)) {
        for (const { fieldset, widget } of questions) {
          const element = fieldset.querySelector(`[data-key="${CSS.escape(key)}"]`);
          if (!element) continue;
          event.preventDefault();
          if (!event.repeat) (widget.press ?? choose)(element);
          return true;
        }
      }
      return false;
    },
  };
}

const TAB_STOPS = ":is(input, textarea, select, button):not([tabindex='-1'], :disabled)";

/** A scheme or a label may be called `constructor`. */
export function own(object, key) {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}

export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

export function takesText(element) {
  return element.matches("textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])");
}

/** The shortcuts that a keydown may stand for, best first. */
function shortcutKeys(event) {
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey || event.key.length > 1) return [];
  const key = event.key.toLowerCase();
  if (event.target.matches("input[type=number]")) return /[\d.,+-]/.test(key) ? [] : [key];
  if (takesText(event.target)) return [];
  // On a layout whose keys type something else (AZERTY digits, Cyrillic letters), the key's place counts too.
  const place = /^[a-z0-9]$/.test(key) ? null : event.code.match(/^(?:Digit|Numpad|Key)(.)$/);
  return place ? [key, place[1].toLowerCase()] : [key];
}

function choose(element) {
  if (takesText(document.activeElement)) document.activeElement.blur();
  element.click();
  element.closest("fieldset").scrollIntoView({ block: "nearest" });
}

function showError(fieldset, message) {
  const line = fieldset.querySelector(":scope > .error");
  line.textContent = message ?? "";
  line.hidden = !message;
  fieldset.classList.toggle("invalid", Boolean(message));
}

/** The widget of a type without a script: one group of radio buttons, or one box. */
function mountPlain(fieldset) {
  const radios = [...fieldset.querySelectorAll("input[type=radio]")];
  const box = radios.length ? null : fieldset.querySelector("input, textarea, select");
  const typed = fieldset.querySelector("[data-numeric]") ? Number : String;
  return {
    read() {
      const text = (box ?? radios.find((radio) => radio.checked))?.value;
      return text ? typed(text) : undefined;
    },
    write(value) {
      if (box) box.value = value ?? "";
      for (const radio of radios) radio.checked = value !== undefined && radio.value === String(value);
    },
  };
}
