// Names the leading system on the overview. A large study takes seconds to rank, so the page does not wait for it.

/** @param {HTMLElement} place */
async function nameLeader(place) {
  const reply = await fetch(`${document.body.dataset.root}/admin/api/ranking`).catch(() => null);
  const rankings = reply?.ok ? Object.entries((await reply.json()).schemes) : [];
  const lines = rankings.map(([name, { sentence }]) => (rankings.length > 1 ? `${name}: ${sentence}` : sentence));
  if (lines.length) place.textContent = lines.join("\n");
}

const place = document.getElementById("leader");
if (place) nameLeader(place);
