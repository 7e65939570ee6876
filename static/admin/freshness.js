// Watches the queued analysis. The page reloads by itself only if it is empty or the lead asked for the run;
// otherwise it offers a link, so that nothing moves under someone who is reading or typing.

const form = document.getElementById("freshness");
const message = form.querySelector("[role=status]");
const api = `${document.body.dataset.root}/admin/api`;
let reloadWhenDone = "empty" in form.dataset;
let watching = false;

async function watch() {
  if (watching) return;
  watching = true;
  for (let pause = 400; ; pause = Math.min(pause * 1.3, 5000)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const status = await fetch(`${api}/status`).then((reply) => (reply.ok ? reply.json() : null), () => null);
    if (!status) continue;
    if (!status.pending_job) break;
    if (!status.worker_alive) message.textContent = "An analysis is queued, but no worker is running.";
  }
  watching = false;
  if (reloadWhenDone) return location.reload();
  message.textContent = "The analysis has ended.";
  form.querySelector("a").hidden = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  message.textContent = "Updating…";
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"kind": "analysis"}' };
  const reply = await fetch(`${api}/jobs`, request).catch(() => null);
  if (!reply?.ok) return form.submit(); // the plain request shows what is wrong
  reloadWhenDone = true;
  watch();
});
document.addEventListener("input", () => (reloadWhenDone = false));
if ("pending" in form.dataset) watch();
