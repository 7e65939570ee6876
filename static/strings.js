// The interface strings that the server wrote into the page.

const texts = JSON.parse(document.getElementById("strings")?.textContent ?? "{}");

export function t(id, values = {}) {
  return (texts[id] ?? id).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
