// Takes a child's page back to the sign-in once the server has signed them out.
(() => {
  const { student, secondsLeft, ask, leaveTo } = document.currentScript.dataset;
  const TICK_MS = 2000;
  const RETRY_MS = 10000;
  let askAt = Date.now() + secondsLeft * 1000;

  // Only the server knows: moves on a socket and other tabs count as activity too.
  async function check() {
    askAt = Date.now() + RETRY_MS;
    let answer;
    try {
      answer = await (await fetch(ask)).json();
    } catch {
      return; // Offline. Leaving now would only show the browser's error page.
    }
    if (String(answer.student) === student) askAt = Date.now() + answer.seconds_left * 1000;
    else location.replace(leaveTo);
  }

  // One long timer would stop while the lid is shut; the date doesn't.
  setInterval(() => Date.now() >= askAt && check(), TICK_MS);
  document.addEventListener("visibilitychange", () => document.hidden || check());
})();
