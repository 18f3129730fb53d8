// Not a module, so that it runs before the first paint. The admin keeps its theme under the same name.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "auto";
} catch {
  // The browser allows no storage: the system's theme applies.
}
