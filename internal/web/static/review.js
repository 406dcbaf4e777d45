// Comments on the lines of a diff. They are fields of the review form, and outlast a reload until it is sent.

/** @typedef {{path: string, line: string, code: string, text: string}} Draft */

export function handleComments() {
  const form = document.getElementById("review");
  if (!form) return;
  const key = `comments ${location.pathname}`;
  const save = () => {
    const drafts = [...document.querySelectorAll(".comment")].map(draftOf).filter((draft) => draft.text);
    sessionStorage.setItem(key, JSON.stringify(drafts));
    document.getElementById("comment-count")?.replaceChildren(drafts.length ? `Line comments: ${drafts.length}` : "");
  };
  const restore = () => {
    /** @type {Draft[]} */
    const drafts = JSON.parse(sessionStorage.getItem(key) ?? "[]");
    const shown = [...document.querySelectorAll(".comment")].map(draftOf);
    for (const draft of drafts) {
      if (!shown.some((other) => other.path === draft.path && other.line === draft.line)) place(draft);
    }
    save();
  };

  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const line = target.closest("[data-path] .line");
    if (line) {
      const comment = line.nextElementSibling?.matches(".comment") ? line.nextElementSibling : place(draftAt(line));
      comment.querySelector("textarea")?.focus();
    } else if (target.closest(".comment")) {
      target.closest(".comment")?.remove();
      save();
    }
  });
  addEventListener("input", save);
  document.addEventListener("routa:page", restore);
  form.addEventListener("routa:sent", () => sessionStorage.removeItem(key));
  restore();
}

/**
 * @param {Element} line
 * @returns {Draft}
 */
function draftAt(line) {
  const number = line.firstElementChild?.textContent ?? "";
  return {
    path: line.closest("[data-path]")?.getAttribute("data-path") ?? "",
    line: line.matches(".del") ? `-${number}` : number,
    code: line.lastElementChild?.textContent ?? "",
    text: "",
  };
}

/**
 * @param {Element} comment
 * @param {string} name
 */
function fieldOf(comment, name) {
  return /** @type {HTMLInputElement} */ (comment.querySelector(`[name=${name}]`));
}

/**
 * @param {Element} comment
 * @returns {Draft}
 */
function draftOf(comment) {
  const [path, line, code, text] = ["path", "line", "code", "text"].map((name) => fieldOf(comment, name).value);
  return { path, line, code, text };
}

/**
 * Shows a comment under its line or, if this diff has no such line, above the diff.
 * @param {Draft} draft
 */
function place(draft) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("comment"));
  const comment = /** @type {Element} */ (document.importNode(template.content, true).firstElementChild);
  for (const [name, value] of Object.entries(draft)) fieldOf(comment, name).value = value;
  comment.querySelector("span")?.append(`${draft.path}:${draft.line.replace("-", "")}`);
  const lines = [...document.querySelectorAll(`[data-path="${CSS.escape(draft.path)}"] .line`)];
  const line = lines.find((each) => each.lastElementChild?.textContent === draft.code && draftAt(each).line === draft.line);
  (line ?? template).after(comment);
  return comment;
}
