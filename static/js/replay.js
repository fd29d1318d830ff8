// Steps through a replay by keyboard. Each step is a link, which htmx loads in place.
(() => {
  const waiting = [];
  let loading = 0;

  const linkFor = (keys) => document.querySelector(`#replay [aria-keyshortcuts="${CSS.escape(keys)}"]`);

  // Links are relative to the step on show, so a quick second press waits for the first.
  function pressNext() {
    while (!loading && waiting.length) {
      const link = linkFor(waiting.shift());
      if (!link.hasAttribute("aria-disabled")) link.click();
    }
  }

  function showPlaceInList() {
    const list = document.getElementById("moves");
    const current = list?.querySelector("[aria-current]");
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  document.addEventListener("keydown", (event) => {
    const keys = (event.shiftKey ? "Shift+" : "") + event.key;
    if (event.altKey || event.ctrlKey || event.metaKey || !linkFor(keys)) return;
    event.preventDefault();
    if (!(event.repeat && loading)) waiting.push(keys);
    pressNext();
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    loading += 1;
    detail.xhr.addEventListener("loadend", () => {
      loading -= 1;
      showPlaceInList();
      document.getElementById("announcer").textContent = document.getElementById("move").innerText;
      pressNext();
    });
  });

  showPlaceInList();
})();
