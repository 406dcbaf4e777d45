// Sends forms in the background, so that a refusal leaves what was typed where it is.
import { connect } from "./live.js";

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

export function handleForms() {
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const method = event.submitter?.getAttribute("formmethod") ?? form.method;
    if (event.defaultPrevented || method !== "post" || form.hasAttribute("data-plain")) return;
    event.preventDefault();
    if (sending.has(form)) return;
    sending.add(form);
    send(form, event.submitter).catch(() => refuse(form, "The server cannot be reached. Try again."));
  });
  addEventListener("click", ({ target }) => {
    const id = target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
    if (id) /** @type {HTMLDialogElement} */ (document.getElementById(id)).showModal();
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  form.querySelector(".refusal")?.remove();
  const body = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(form.action, { method: "POST", body, headers: { "Routa-Form": "1" } });
  const text = await response.text();
  const next = response.headers.get("Routa-Location");
  const seen = form.closest("#decision")?.querySelector("#seen");
  seen?.remove(); // the user has acted on that plan, or now hears that it has changed
  if (response.status !== 204) {
    if (seen) connect();
    return refuse(form, text);
  }

  form.dispatchEvent(new Event("routa:sent", { bubbles: true }));
  if (next) return location.assign(next);
  sending.delete(form);
  form.reset();
  form.closest("dialog")?.close();
  connect();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 */
function refuse(form, text) {
  sending.delete(form);
  const message = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: text });
  message.dataset.own = "";
  form.append(message);
  message.scrollIntoView({ block: "nearest" });
}
