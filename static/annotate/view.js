// The machine's view: everything that the annotator's page shows, and the form that it reads.

import { mountForm, takesText } from "../form/form.js";
import { t } from "../strings.js";
import { mountInstructions } from "./instructions.js";
import { insist, root } from "./server.js";

/** @import { Step, View } from "./types.js" */

/**
 * What the keys and clicks need of the screen.
 * @typedef {object} Controls
 * @property {(event: KeyboardEvent) => boolean} press
 * @property {() => void} missKey A key did nothing because the page was busy. The person is told, until the next action.
 * @property {() => void} focusStart
 * @property {() => number} shown How many steps have been shown.
 */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} stage
 * @returns {View & Controls}
 */
export function pageView(stage) {
  const instructions = mountInstructions(stage);
  const watch = stopwatch();
  /** @type {Awaited<ReturnType<typeof mountForm>> | undefined} */
  let form;
  let shown = 0;
  let hasMissedKey = false;
  /** @type {HTMLElement | null} */
  let leftFocus = null;

  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement | null} */ (stage.querySelector(selector));
  const flag = () => /** @type {HTMLInputElement | null} */ (find("#gap"));
  const comment = () => /** @type {HTMLTextAreaElement} */ (find("#gap-comment"));
  const focusStart = () => find("[data-start]")?.focus({ preventScroll: true });

  /** @param {string | null} message */
  function notify(message) {
    byId("notice").hidden = !message;
    byId("notice").textContent = message;
  }

  /** Keys that run ahead of the next item must not be typed into the answer that is being sent. */
  function leaveForm() {
    leftFocus = find(":is(fieldset, .gap) :focus");
    if (leftFocus) focusStart();
  }

  function returnToForm() {
    if (!find(":is(.questions, fieldset) :focus")) leftFocus?.focus({ preventScroll: true });
    leftFocus = null;
  }

  function tellOfMissedKey() {
    if (hasMissedKey && byId("notice").hidden) notify(t("key_missed"));
  }

  /** @param {Step} step */
  async function show(step) {
    shown += 1;
    form = undefined;
    stage.innerHTML = step.html;
    Object.assign(byId("progress"), { value: step.progress.answered, max: step.progress.total || 1 });
    byId("tally").textContent = t("progress", step.progress);
    byId("feedback").hidden = !step.notice;
    byId("feedback-text").textContent = step.notice;
    try {
      form = await mountForm(stage, { readOnly: step.status === "item" && step.is_closed });
      await instructions.update(step.instructions_digest);
    } catch {
      // A widget's script did not arrive, and a browser never asks twice for a failed module.
      await insist("/healthz", undefined, () => notify(t("offline")));
      location.reload();
      await new Promise(() => {});
    }
    instructions.makeRoom();
    stage.inert = false;
    watch.reset();
    find("[data-action=back]")?.toggleAttribute("disabled", step.status === "page" || !step.previous);
    focusStart();
    const top = step.notice ? byId("feedback") : stage;
    const covered = Math.max(0, document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0);
    if (top.getBoundingClientRect().top < covered) top.scrollIntoView();
    const wayBack = find("[data-follow-after]");
    if (wayBack) setTimeout(() => wayBack.click(), Number(wayBack.dataset.followAfter));
  }

  return {
    show,
    notify,
    focusStart,
    shown: () => shown,
    press: (event) => Boolean(form?.press(event)),
    missKey() {
      hasMissedKey = true;
      tellOfMissedKey();
    },
    isTyping: () => takesText(find(":is(.questions, fieldset) :focus") ?? stage),
    timeInView: watch.add,
    read: () => ({ answers: form?.read() ?? {}, guideline_gap: flag()?.checked ? comment().value : null }),

    write({ answers, guideline_gap: gap }) {
      form?.write(answers);
      const box = flag();
      if (!box) return;
      box.checked = gap !== null;
      comment().value = gap ?? "";
    },

    offer({ step, isAnswered, isChanged }) {
      const isOpen = !step.is_closed;
      const offered = {
        "[data-action=back]": isOpen,
        "[data-action=forward]": !step.is_current || !isOpen,
        "[data-action=skip]": isOpen && step.is_current,
        "[data-action=withdraw]": isOpen && isAnswered,
        "[data-action=discard]": isOpen && !step.is_current && isChanged,
        ".actions [type=submit]": isOpen,
        "#gap-comment": flag()?.checked,
      };
      for (const [selector, isShown] of Object.entries(offered)) find(selector)?.toggleAttribute("hidden", !isShown);
      for (const box of [flag(), comment()]) box?.toggleAttribute("disabled", !isOpen);
    },

    status(id) {
      byId("saved").textContent = id && t(id);
      if (id === "saved") instructions.markRead();
    },

    showErrors(errors, summary) {
      returnToForm();
      form?.showErrors(errors);
      if (!find("fieldset.invalid")) notify(summary);
    },

    lock(locked) {
      stage.inert = locked;
    },

    busy(busy) {
      stage.ariaBusy = busy ? "true" : null;
      if (busy) return leaveForm();
      returnToForm();
      tellOfMissedKey();
      hasMissedKey = false;
    },

    toLogin: () => location.assign(`${root}/`),
  };
}

/** Counts the seconds for which the page is in view. */
function stopwatch() {
  let seconds = 0;
  /** @type {number | null} */
  let since = null;

  function add(more = 0) {
    const now = performance.now();
    seconds = Math.max(0, seconds + more + (since === null ? 0 : (now - since) / 1000));
    since = document.hidden ? null : now;
    return seconds;
  }

  document.addEventListener("visibilitychange", () => add());
  return { add, reset: () => add(Number.NEGATIVE_INFINITY) };
}
