// Keeps the page current over one event stream.
import { morph } from "./morph.js";
import { announceNeeds } from "./notify.js";

const silenceLimit = 20_000; // the server speaks every few seconds
const longestPause = 5000;

/** @type {EventSource | undefined} */
let source;
let timer = 0;
let failures = 0;
let outdated = false;
let leaveTurn = () => {};

export function stayLive() {
  announceNeeds();
  for (const log of document.querySelectorAll("[data-follows]")) log.scrollTop = log.scrollHeight;
  document.addEventListener("visibilitychange", takeTurn);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && takeTurn());
  takeTurn();
}

// A browser opens only six connections to a server, so of the hidden tabs just one listens.
function takeTurn() {
  leaveTurn();
  if (!document.hidden || !navigator.locks) return connect();
  disconnect();
  const turn = new AbortController();
  leaveTurn = () => turn.abort();
  const listen = () => {
    if (turn.signal.aborted) return;
    connect();
    return new Promise((release) => turn.signal.addEventListener("abort", release));
  };
  navigator.locks.request("listener", { signal: turn.signal }, listen).catch(() => {}); // it was shown again first
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
}

/** Starts the stream anew, and with it the page as it is now. */
export function connect() {
  disconnect();
  const query = new URLSearchParams({ page: location.pathname + location.search });
  for (const part of [...document.querySelectorAll("[data-version]")].slice(0, 60)) {
    query.append("have", `${part.id} ${part.getAttribute("data-version")}`);
  }
  source = new EventSource(`/live?${query}`);
  source.onerror = reconnect;
  /** @type {Record<string, (data: any) => void>} */
  const handlers = { hello, page: show, note: tellEditor, following: catchUp, problem: say, beat() {} };
  for (const [name, handle] of Object.entries(handlers)) {
    source.addEventListener(name, (event) => {
      clearTimeout(timer);
      timer = setTimeout(reconnect, silenceLimit);
      handle(JSON.parse(event.data));
    });
  }
}

function reconnect() {
  const refused = source?.readyState === EventSource.CLOSED;
  disconnect();
  document.documentElement.removeAttribute("data-live");
  say(refused ? "The server refuses this browser. Log in again with: routa open" : "Reconnecting…");
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, longestPause));
}

/** @param {string} assets */
function hello(assets) {
  failures = 0;
  outdated = assets !== document.documentElement.dataset.assets;
}

/** @param {string} text */
function say(text) {
  const status = document.getElementById("connection");
  if (status && status.textContent !== text) status.textContent = text;
}

/** @param {{runId: string, noteId: string}} detail */
function tellEditor(detail) {
  document.dispatchEvent(new CustomEvent("routa:note", { detail }));
}

// An open note may have changed while nothing listened.
function catchUp() {
  for (const editor of document.querySelectorAll("[data-note-sync]")) {
    const query = new URL(editor.getAttribute("data-note-sync") ?? "", location.href).searchParams;
    tellEditor({ runId: query.get("runId") ?? "", noteId: query.get("noteId") ?? "" });
  }
}

/** @param {string} html */
function show(html) {
  const shown = document.getElementById("app");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("app");
  if (!shown || !fresh) return;
  const focused = document.activeElement;
  const atEnd = [...document.querySelectorAll("[data-follows]")].filter(
    (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 24,
  );
  const parts = new Map([...shown.querySelectorAll("[data-version]")].map((part) => [part.id, part]));
  morph(shown, fresh);
  for (const stub of shown.querySelectorAll("[data-same]")) stub.replaceWith(parts.get(stub.id) ?? ""); // it has a new parent
  for (const log of atEnd) log.scrollTop = log.scrollHeight;
  if (focused?.id && focused !== document.activeElement) {
    document.getElementById(focused.id)?.focus({ preventScroll: true }); // a task that changed its column
  }
  announceNeeds();
  say(outdated ? "Routa was updated. Reload when it suits you." : "");
  document.documentElement.setAttribute("data-live", "");
  document.dispatchEvent(new Event("routa:page"));
}
