// Moves the browser to a random name under .localhost, since it sends a cookie to every port of a
// host. The name is kept in localStorage, which another port cannot read.

const key = "privateName";
const unreachable = document.getElementById("unreachable"); // only the page of a login link has it
const known = localStorage.getItem(key);

if (known || unreachable) {
  const name = known ?? `routa-${crypto.randomUUID().replaceAll("-", "")}`;
  const there = new URL(location.href);
  there.hostname = `${name}.localhost`;
  fetch(new URL("/login", there), { method: "HEAD", mode: "no-cors" }).then(
    () => {
      localStorage.setItem(key, name);
      location.replace(there);
    },
    () => unreachable?.removeAttribute("hidden"),
  );
}
