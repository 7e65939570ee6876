// Points shared among labels. The number boxes hold the state. A number that was typed or dragged changes only when
// the person asks for "rest", "scale" or "clear". An empty box counts as the floor; all empty is no answer.

import { own, undoWhenScrolled } from "../form/form.js";
import { t } from "../strings.js";

const SNAP = 0.025; // of the total: a hand cannot land on exactly the last point
const FINGER_STOPS = 20; // a finger that means 50 would otherwise store 49

export function mount(fieldset) {
  const root = fieldset.querySelector(".allocation");
  const total = Number(root.dataset.total);
  const floor = Number(root.dataset.floor);
  const [status, scaleButton, clearButton] = ["output", "[data-scale]", "[data-clear]"].map((s) => root.querySelector(s));
  const chart = root.querySelector(".distribution");
  const rows = [...root.querySelectorAll(".share")].map((element) => ({
    label: element.dataset.label,
    slider: element.querySelector("[type=range]"),
    box: element.querySelector("[type=number]"),
    restButton: element.querySelector("[data-rest]"),
  }));

  let presses = new Map(); // row -> how often its key was pressed, since the last input of another kind

  const points = (row) => (row.box.value === "" ? floor : Number(row.box.value));
  const left = () => total - sum(rows.map(points));
  const touched = () => rows.some((row) => row.box.value !== "");
  const aboveFloor = () => rows.map((row) => Math.max(0, points(row) - floor));

  function draw() {
    const remaining = touched() ? left() : total;
    for (const row of rows) {
      row.slider.value = points(row);
      row.slider.style.setProperty("--filled", (row.slider.value - floor) / (total - floor || 1));
      row.box.placeholder = touched() ? floor : "–";
      row.restButton.disabled = remaining === 0 || points(row) + left() < floor;
    }
    root.dataset.state = !touched() ? "empty" : remaining > 0 ? "short" : remaining < 0 ? "over" : "complete";
    const wording = remaining > 0 ? "points_left" : remaining < 0 ? "points_over" : "points_complete";
    status.textContent = t(wording, { points: Math.abs(remaining), total });
    scaleButton.disabled = remaining === 0 || sum(aboveFloor()) === 0;
    clearButton.disabled = !touched();
    if (chart) drawChart(chart, rows.map((row) => (touched() ? Math.max(0, points(row)) : 0)), total);
  }

  function change(edit) {
    edit();
    root.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function giveRest(row) {
    change(() => (row.box.value = Math.max(floor, points(row) + left())));
  }

  function scale() {
    const scaled = apportion(aboveFloor(), total - floor * rows.length);
    change(() => rows.forEach((row, index) => (row.box.value = scaled[index] + floor || "")));
  }

  /** Labels whose keys are pressed in a run share the points that are left, a part for each press. */
  function count(row) {
    const run = new Map(presses).set(row, (presses.get(row) ?? 0) + 1);
    const sharing = [...run.keys()];
    const shares = apportion([...run.values()], left() + sum(sharing.map((each) => points(each) - floor)));
    change(() => sharing.forEach((each, index) => (each.box.value = floor + shares[index])));
    presses = run;
  }

  let pointer; // the kind last used, unless a key was pressed since
  root.addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType));
  root.addEventListener("keydown", () => (pointer = undefined));

  function slidTo(row) {
    const reached = Number(row.slider.value);
    const completing = points(row) + left();
    if (pointer && completing > floor && Math.abs(reached - completing) <= total * SNAP) return completing;
    const stride = pointer === "touch" && total % FINGER_STOPS === 0 ? total / FINGER_STOPS : 1;
    return Math.max(floor, Math.round(reached / stride) * stride);
  }

  rows.forEach((row, index) => {
    row.slider.addEventListener("input", () => (row.box.value = slidTo(row)));
    undoWhenScrolled(row.slider, row.box);
    row.restButton.addEventListener("click", () => giveRest(row));
    row.box.addEventListener("focus", () => row.box.select());
    row.box.addEventListener("keydown", (event) => {
      const action = own(
        {
          "=": () => giveRest(row),
          "*": () => scaleButton.click(),
          " ": () => rows[(index + 1) % rows.length].box.focus(),
        },
        event.key,
      );
      if (!action || event.ctrlKey || event.metaKey || event.isComposing) return;
      event.preventDefault();
      action();
    });
  });
  root.addEventListener("input", () => {
    presses = new Map();
    draw();
  });
  scaleButton.addEventListener("click", scale);
  clearButton.addEventListener("click", () => change(() => rows.forEach((row) => (row.box.value = ""))));
  draw();

  return {
    read: () => (touched() ? Object.fromEntries(rows.map((row) => [row.label, points(row)])) : undefined),

    write(value) {
      for (const row of rows) row.box.value = own(value, row.label) || "";
      presses = new Map();
      draw();
    },

    /** The label's points are left selected, so that typing a number replaces them. */
    press(box) {
      const row = rows.find((candidate) => candidate.box === box);
      const hasPointsToShare = presses.size > 0 || left() > 0;
      if (presses.has(row) || (box.value === "" && hasPointsToShare)) count(row);
      box.focus();
      box.select();
    },
  };
}

function drawChart(chart, points, total) {
  const whole = Math.max(total, sum(points));
  const parts = [...chart.children].map((segment, index) => {
    const percent = `${Math.round((100 * points[index]) / total)}%`;
    const text = `${segment.dataset.text} ${percent}`;
    segment.hidden = points[index] === 0;
    segment.style.width = `${(100 * points[index]) / whole}%`;
    segment.title = text;
    // A number that is cut short would read as another number.
    for (const caption of [text, percent, ""]) {
      segment.textContent = caption;
      if (segment.scrollWidth <= segment.clientWidth) break;
    }
    return segment.hidden ? null : text;
  });
  chart.setAttribute("aria-label", [t("points_chart"), ...parts.filter(Boolean)].join(", "));
}

/** Whole numbers in the proportions of `weights` that sum to `total`, by largest remainder. */
function apportion(weights, total) {
  const exact = weights.map((weight) => (weight * total) / sum(weights));
  const shares = exact.map(Math.floor);
  const neediest = [...exact.keys()].sort((a, b) => exact[b] - shares[b] - (exact[a] - shares[a]));
  for (const index of neediest.slice(0, total - sum(shares))) shares[index] += 1;
  return shares;
}

function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}
