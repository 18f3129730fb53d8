// Keep the operations page fresh. When that fails, say so: an old "All is well" must not stay on the screen.

const PAUSE_MS = 5000;
const PATIENCE_MS = 10000;

async function refresh() {
  const reply = await fetch(location.href, { redirect: "error", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!reply.ok) throw new Error(reply.statusText);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const part of page.querySelectorAll("[data-part]")) {
    const shown = document.getElementById(part.id);
    if (!shown.isEqualNode(part)) shown.replaceWith(part); // an unchanged part keeps its focus
  }
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (!document.hidden) document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
}
