// Takes the badge out of the address at once, and sends it only when the child taps.
(() => {
  // A child who scanned and walked away must not leave their sign-in for the next one.
  const KEPT_MS = 60000;
  const form = document.getElementById("badge");
  const scanAgain = document.getElementById("scan-again");
  let [token, heldAt] = ["", 0];

  function hold(value) {
    [token, heldAt] = [value, Date.now()];
    form.hidden = !token;
    scanAgain.hidden = Boolean(token);
  }

  function forgetIfOld() {
    if (token && Date.now() - heldAt > KEPT_MS) hold("");
  }

  function take() {
    if (!location.hash) return;
    hold(location.hash.slice(1));
    // Chrome counts this as a redirect, and leaves a redirect's start off its History page.
    location.replace("#");
    history.replaceState(null, "", location.pathname + location.search);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    forgetIfOld();
    if (!token) return;
    form.elements.badge.value = token;
    form.submit();
    // Forgotten, so that neither a second tap nor Back sends it again.
    form.elements.badge.value = token = "";
  });
  // A camera app may open the next badge in this same tab.
  addEventListener("hashchange", take);
  addEventListener("pagehide", () => hold(""));
  setInterval(forgetIfOld, 1000);
  hold("");
  take();
})();
