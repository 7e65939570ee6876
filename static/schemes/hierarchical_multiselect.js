// Labels out of a tree. Nothing ticked is no answer. "None of these" is the answer [].

import { t } from "../strings.js";
import { element, keepFocusOnClicks } from "./elements.js";

export function mount(fieldset) {
  const root = fieldset.querySelector(".taxonomy");
  const parts = ["[type=search]", ".chosen", "[data-none]", "[data-no-match]", "[data-most]"];
  const [search, summary, none, noMatch, limits] = parts.map((selector) => root.querySelector(selector));
  const [withChildren, withParents] = ["withChildren", "withParents"].map((flag) => flag in root.dataset);
  const nodes = [...root.querySelectorAll(".tree li")].map((row) => ({
    row,
    box: row.querySelector("input"),
    opener: row.querySelector(":scope > div > button"),
    branch: row.querySelector("ul"),
    isOpen: row.querySelector("ul")?.hidden === false,
    words: folded(row.querySelector("label").textContent),
  }));

  const below = (node) => (node.branch ? nodes.filter((other) => node.branch.contains(other.row)) : []);
  const above = (node) => nodes.filter((other) => other.branch?.contains(node.row));
  const ticked = () => nodes.filter((node) => node.box.checked);
  const wanted = () => folded(search?.value ?? "").split(/\s+/).filter(Boolean);
  const matching = (words) => nodes.filter((node) => words.every((word) => node.words.includes(word)));

  /** A search shows what matches, the way to it, and what lies under it. */
  function drawTree() {
    const words = wanted();
    const matches = words.length ? matching(words) : [];
    const onTheWay = new Set(matches.flatMap(above));
    const shown = new Set([...matches, ...onTheWay, ...matches.flatMap(below)]);
    for (const node of nodes) {
      node.row.hidden = words.length > 0 && !shown.has(node);
      if (!node.branch) continue;
      node.branch.hidden = !node.isOpen && !onTheWay.has(node);
      node.opener.ariaExpanded = String(!node.branch.hidden);
    }
    noMatch.hidden = !words.length || matches.length > 0;
  }

  /** A folded branch hides its ticks, so they are listed too. */
  function drawSummary() {
    const counted = ticked().filter((node) => !withParents || !below(node).some(({ box }) => box.checked));
    summary.replaceChildren(...counted.map(chip));
    summary.hidden = !counted.length;
    limits?.classList.toggle("exceeded", counted.length > Number(limits.dataset.most || Infinity));
  }

  function chip({ box }) {
    const button = element("button", { type: "button", className: "quiet", tabIndex: -1 }, "×");
    button.ariaLabel = t("tree_remove", { label: box.value });
    button.addEventListener("click", () => box.click());
    return element("li", {}, element("bdi", {}, box.value), button);
  }

  function spread(node) {
    const { checked } = node.box;
    const downwards = withChildren || (withParents && !checked) ? below(node) : [];
    const upwards = withParents && checked ? above(node) : [];
    for (const other of [...downwards, ...upwards]) other.box.checked = checked;
  }

  keepFocusOnClicks(root);
  for (const node of nodes) {
    node.opener?.addEventListener("click", () => {
      node.isOpen = node.branch.hidden;
      drawTree();
    });
    node.box.addEventListener("input", () => {
      spread(node);
      if (none) none.checked = false;
      drawSummary();
    });
  }
  none?.addEventListener("input", () => {
    for (const { box } of nodes) box.checked = false;
    drawSummary();
  });
  search?.addEventListener("input", (event) => {
    event.stopPropagation(); // searching changes no answer
    drawTree();
  });
  search?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !wanted().length) return;
    // Enter would submit the form. Here it ticks the only match, or else goes to the first.
    event.preventDefault();
    event.stopPropagation();
    const [first, ...others] = matching(wanted());
    if (others.length) return first.box.focus();
    if (!first) return;
    first.box.click();
    search.value = "";
    drawTree();
  });

  return {
    read() {
      const names = ticked().map(({ box }) => box.value);
      return names.length || none?.checked ? names : undefined;
    },
    write(value) {
      const names = Array.isArray(value) ? value : undefined;
      for (const { box } of nodes) box.checked = names?.includes(box.value) ?? false;
      if (none) none.checked = names?.length === 0;
      for (const node of ticked().flatMap(above)) node.isOpen = true;
      drawTree();
      drawSummary();
    },
  };
}

/** Without case or accents. */
function folded(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}
