// Waits for the teacher's tap, then comes in by itself.
(() => {
  const EVERY_MS = 2000;
  const GIVE_UP_MS = 8000;
  const form = document.getElementById("enter");

  async function poll() {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), GIVE_UP_MS);
    // By its words, since a school's filter may answer with a page of its own.
    const answer = await fetch(form.dataset.answer, { signal: request.signal })
      .then((response) => response.text())
      .catch(() => "");
    clearTimeout(timer);
    if (answer === "ready") form.submit();
    else setTimeout(poll, EVERY_MS);
  }

  poll();
})();
