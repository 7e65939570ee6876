// The queue by keyboard: j and k walk the list, and Enter with nothing chosen starts with the worst item.

const links = [...document.querySelectorAll(".queue a")];

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  if (event.key === "Enter" && event.target === document.body) document.getElementById("start")?.click();
  const step = { j: 1, k: -1 }[event.key];
  if (step) links[Math.max(0, links.indexOf(document.activeElement) + step)]?.focus();
});
