// A child who chose a language and walked away must not leave it for the next one.
(() => {
  const UNTOUCHED_MS = 120000;
  let touchedAt = Date.now();
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => (touchedAt = Date.now()));
  setInterval(() => {
    if (Date.now() - touchedAt < UNTOUCHED_MS || !navigator.onLine) return;
    touchedAt = Date.now();
    location.replace(location.pathname);
  }, 2000);
})();
