// An element names its own shortcut in data-key.

export function handleKeys() {
  let prefix = "";
  addEventListener("keydown", (event) => {
    const box = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (box && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      /** @type {HTMLInputElement} */ (box).form?.requestSubmit();
    }
    if (box instanceof HTMLElement && event.key === "Escape" && !box.closest("dialog")) box.blur();
    if (box || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;

    const keys = prefix + event.key;
    prefix = keys === "g" ? "g " : "";
    const target = document.querySelector(`[data-key="${CSS.escape(keys)}"]`);
    if (target instanceof HTMLElement) {
      event.preventDefault();
      target.focus();
      target.click();
    } else if (keys === "j" || keys === "k") {
      step(keys === "j" ? 1 : -1);
    }
  });
}

/** @param {number} direction */
function step(direction) {
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("a.row, a.card, a.node, details[open] .line > button"))];
  rows[rows.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + direction]?.focus();
}
