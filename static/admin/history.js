// A browser cannot go back to a page that was the reply to a form: it shows an error, or offers to send the form again.
// So such a page takes the address of the page that had the form, which Back and Reload can simply fetch.

const KEY = "dissensus.sent-form";

document.addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  sessionStorage.setItem(KEY, JSON.stringify({ to: new URL(action, location.href).href, from: location.href }));
});

const sent = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
sessionStorage.removeItem(KEY);
const [arrival] = performance.getEntriesByType("navigation");
const wasRedirected = arrival instanceof PerformanceNavigationTiming && arrival.redirectCount > 0;
if (sent?.to === location.href && !wasRedirected) history.replaceState(null, "", sent.from);
