// The choices that belong to this browser.

export function handleSettings() {
  const theme = /** @type {HTMLSelectElement} */ (document.getElementById("theme"));
  theme.value = document.documentElement.dataset.theme ?? "";
  theme.addEventListener("change", () => {
    document.documentElement.dataset.theme = theme.value;
    localStorage.setItem("theme", theme.value);
  });

  const notify = /** @type {HTMLButtonElement} */ (document.getElementById("notify"));
  /** @param {NotificationPermission | undefined} permission */
  const show = (permission) => {
    if (permission === "default") return;
    notify.disabled = true;
    notify.hidden = !permission;
    notify.textContent = permission === "granted" ? "Notifications are on" : "This browser blocks notifications";
  };
  show(globalThis.Notification?.permission);
  notify.addEventListener("click", async () => show(await Notification.requestPermission()));
}
