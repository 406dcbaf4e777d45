// Tells the user of what has begun to wait for them.

/** @type {Set<string> | undefined} */
let known;

export function announceNeeds() {
  const needs = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#needs a"))];
  const count = needs.length ? `(${needs.length}) ` : "";
  document.title = `${count}${document.getElementById("app")?.dataset.title} · Routa`;
  for (const need of needs) {
    if (known && !known.has(need.id)) notify(need);
  }
  known = new Set(needs.map((need) => need.id));
}

/** @param {HTMLAnchorElement} need */
function notify(need) {
  if (document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
  const notification = new Notification(need.title, { body: need.text, tag: need.id }); // one tag, however many tabs
  notification.onclick = () => open(need.href);
}
