// Keeps a textarea in step with a note that others edit too. The server does all merging: it gets the
// whole text with the version that this was made from, and answers with the changes to make here.

/** @typedef {{from: number, to: number, text: string}} Splice */
/** @typedef {{version: string, written?: string, changes?: Splice[], error?: string}} Answer */

const typingPause = 250;
const patience = 20_000;
const longestPause = 5000;

class Editor {
  /** Others may have changed the note. */
  #behind = true;
  #composing = false;
  /** The server has refused this very text. @type {string | undefined} */
  #refused;
  /** @type {Promise<void> | undefined} */
  #syncing;
  #timer = 0;
  #leaving = false;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLFormElement} form
   */
  constructor(box, form) {
    this.box = box;
    this.url = new URL(box.dataset.noteSync ?? "", location.href);
    this.version = /** @type {HTMLInputElement} */ (form.elements.namedItem("version"));
    /** A spec is stored only by Save. Until then others' changes are merged into it here. */
    this.stores = this.url.searchParams.get("noteId") !== "spec";
    /** The text as it was when the server last had nothing to add or, for a spec, as it was loaded. */
    this.settled = box.defaultValue;
    this.status = Object.assign(document.createElement("p"), { className: "sync-status", role: "status" });
    box.after(this.status);

    box.addEventListener("input", () => this.#syncSoon());
    box.addEventListener("compositionstart", () => (this.#composing = true));
    box.addEventListener("compositionend", () => {
      this.#composing = false;
      this.#syncSoon();
    });
    document.addEventListener("routa:note", (event) => {
      const { runId, noteId } = /** @type {CustomEvent<{runId?: string, noteId: string}>} */ (event).detail;
      if (noteId !== this.url.searchParams.get("noteId") || (runId ?? "") !== this.url.searchParams.get("runId")) return;
      this.#behind = true;
      this.#sync();
    });
    form.addEventListener("submit", (event) => this.#beforeSave(event, form));
    form.addEventListener("routa:sent", () => (this.#leaving = true));
    addEventListener("beforeunload", (event) => {
      if (!this.#leaving && box.value !== this.settled) event.preventDefault();
    });
    this.#sync();
  }

  get #unsent() {
    return this.stores && this.box.value !== this.settled && this.box.value !== this.#refused;
  }

  #syncSoon() {
    if (this.#unsent && this.status.textContent === "Saved") this.#say("Saving…");
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#sync();
    }, typingPause);
  }

  /** Starts an exchange unless one is under way, since each goes on from the answer to the last. */
  #sync() {
    if (this.#syncing || this.#composing || this.#leaving || !(this.#behind || this.#unsent)) return;
    this.#syncing = this.#exchange().finally(() => {
      this.#syncing = undefined;
      if (this.#behind || this.#unsent) this.#syncSoon();
    });
  }

  async #exchange() {
    this.#behind = false;
    if (!this.#unsent && (await this.#ask()).version === this.version.value) return;

    const text = this.box.value;
    const store = this.#unsent;
    const untouched = text === this.settled; // then any version will do, however old this one is
    const answer = await this.#ask({ version: untouched ? "" : this.version.value, text, store });
    if (answer.error) {
      this.#refused = text;
      return this.#say(`${answer.error.replace(/\.$/, "")}. Your text is only in this window: copy it before you leave.`);
    }
    this.#refused = undefined;
    if (this.box.value === text && !this.#composing) {
      apply(this.box, answer.changes ?? []);
      this.version.value = answer.version;
      if (store || untouched) this.settled = this.box.value;
    } else {
      // The changes are for a text that is gone. They come again with the next answer.
      this.#behind = true;
      if (answer.written) [this.version.value, this.settled] = [answer.written, text];
    }
    this.#say(store ? (this.#unsent ? "Saving…" : "Saved") : this.status.textContent === "Saved" ? "Saved" : "");
  }

  /**
   * Repeats one request until it is answered. It may have been stored already, and the server counts
   * it once only if it comes again unchanged.
   * @param {object} [sent]
   * @returns {Promise<Answer>}
   */
  async #ask(sent) {
    const request = sent && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(sent) };
    for (let failures = 0; ; failures++) {
      const response = await fetch(this.url, { ...request, signal: AbortSignal.timeout(patience) }).catch(() => undefined);
      const answer = response?.ok && (await response.json().catch(() => undefined));
      if (answer) {
        if (failures) this.#say("");
        return answer;
      }
      this.#say(
        response?.status === 401
          ? "This browser is logged out. Keep this window, and log in again with: routa open"
          : "The server cannot be reached. Your text stays here until it can.",
      );
      await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, longestPause)));
    }
  }

  /**
   * Holds Save back until the form's version is that of its text, so that nothing is applied twice.
   * @param {SubmitEvent} event
   * @param {HTMLFormElement} form
   */
  #beforeSave(event, form) {
    this.#sync();
    const syncing = this.#syncing;
    if (!syncing || !this.stores) return;
    event.preventDefault();
    syncing.then(() => setTimeout(() => form.requestSubmit(event.submitter)));
  }

  /** @param {string} text */
  #say(text) {
    if (this.status.textContent !== text) this.status.textContent = text;
  }
}

/**
 * Makes changes so that the caret, the selection and the scroll position stay with their text.
 * @param {HTMLTextAreaElement} box
 * @param {Splice[]} changes in order
 */
function apply(box, changes) {
  if (!changes.length) return;
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = box;
  let text = "";
  let at = 0;
  for (const change of changes) {
    text += value.slice(at, change.from) + change.text;
    at = change.to;
  }
  box.value = text + value.slice(at);
  box.setSelectionRange(moved(selectionStart, value, changes), moved(selectionEnd, value, changes), selectionDirection);
  box.scrollTop = scrollTop;
}

/**
 * Returns where an offset is after the changes. It stays before what others insert there.
 * @param {number} offset
 * @param {string} value the text before the changes
 * @param {Splice[]} changes
 */
function moved(offset, value, changes) {
  let shift = 0;
  for (const { from, to, text } of changes) {
    if (offset <= from) break;
    if (text.startsWith(value.slice(from, offset)) && offset <= to) break; // its word only grew
    if (offset <= to) return from + shift + text.length - (text.endsWith(value.slice(offset, to)) ? to - offset : 0);
    shift += text.length - (to - from);
  }
  return offset + shift;
}

for (const box of document.querySelectorAll("textarea[data-note-sync]")) {
  if (box instanceof HTMLTextAreaElement && box.form) new Editor(box, box.form);
}
