// Warns an idle child, and takes their page back to the sign-in once the server has signed them out.
const template = document.getElementById("still-there");
const { company, secondsLeft, ask, csrf, leaveTo } = template.dataset;
const warning = document.importNode(template.content.firstElementChild, true);
const WARN_MS = 60000;
const TICK_MS = 2000;
const RETRY_MS = 10000;
let askAt = Date.now() + secondsLeft * 1000 - WARN_MS;
let latest = 0;

// Only the server knows: moves on a socket and other tabs count as activity too.
async function check(options) {
  const asking = ++latest;
  askAt = Date.now() + RETRY_MS;
  let answer;
  try {
    answer = await (await fetch(ask, options)).json();
  } catch {
    return; // Offline. Leaving now would only show the browser's error page.
  }
  if (asking !== latest) return;
  const shown = company.trim().split(" ").map(Number);
  if (!answer.company.some((id) => shown.includes(id))) return location.replace(leaveTo);
  // A friend has come or gone elsewhere. Not reload(), which could send a form again.
  if (String(answer.company) !== String(shown)) return location.replace(location.pathname);
  const left = answer.seconds_left * 1000;
  if (left > WARN_MS) {
    warning.remove();
    askAt = Date.now() + left - WARN_MS;
  } else {
    warn();
    askAt = Date.now() + Math.min(left, RETRY_MS);
  }
}

async function warn() {
  if (warning.isConnected) return;
  document.body.append(warning);
  if (!document.querySelector("#listen[data-automatic]")) return;
  const { say, showing, wordsOf } = await import("./speech.js");
  say(wordsOf(showing(warning)));
}

// Any tap or key is an answer, and still does its own work: the warning never takes the focus.
function stay() {
  if (!warning.isConnected) return;
  warning.remove();
  check({ method: "POST", headers: { "X-CSRFToken": csrf }, keepalive: true });
}

warning.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("click", stay, true);
document.addEventListener("keydown", stay, true);

// One long timer would stop while the lid is shut; the date doesn't.
setInterval(() => Date.now() >= askAt && check(), TICK_MS);
document.addEventListener("visibilitychange", () => document.hidden || check());
