// Names the leading system on the overview. A large study takes seconds to rank, so the page does not wait for it.

const place = document.getElementById("leader");
const reply = place && (await fetch(`${document.body.dataset.root}/admin/api/ranking`).catch(() => null));
const rankings = reply?.ok ? Object.entries((await reply.json()).schemes) : [];

if (rankings.length) {
  const lines = rankings.map(([name, { sentence }]) => (rankings.length > 1 ? `${name}: ${sentence}` : sentence));
  place.textContent = lines.join("\n");
}
