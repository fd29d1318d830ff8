// Asks for the page's live part every two seconds, and says when it can't.

const EVERY_MS = 2000;
const GIVE_UP_MS = 8000;
// One lost request is ordinary on a school's wireless.
const MISSES_ALLOWED = 1;

/** Resolves to the answer's HTML, or to null if there is none. Rejects if nothing usable came. */
export async function ask(address, options = {}) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_MS);
  try {
    // With htmx's header, the server names the page to go to when a sign-in or link has ended.
    const headers = { "HX-Request": "true" };
    const response = await fetch(address, { ...options, headers, signal: request.signal });
    const onward = response.headers.get("HX-Redirect");
    if (onward) location.assign(onward);
    else if ([403, 404].includes(response.status)) location.reload();
    else if (!response.ok) throw new Error(`Status ${response.status}`);
    else if (response.status !== 204) return parse(await response.text());
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.importNode(template.content, true);
}

/** Calls `show` with each new `#live`. Returns a function that asks again at once. */
export function follow(show) {
  const offline = document.getElementById("offline");
  let digest = document.getElementById("live").dataset.digest;
  let [timer, latest, misses] = [null, 0, 0];

  async function poll() {
    clearTimeout(timer);
    const mine = ++latest;
    const answer = await ask(`${location.pathname}?shown=${digest}`).catch(() => undefined);
    if (mine !== latest) return;
    const fresh = answer?.getElementById("live");
    // A school's filter may answer with a page of its own.
    misses = fresh || answer === null ? 0 : misses + 1;
    offline.hidden = misses <= MISSES_ALLOWED;
    timer = setTimeout(poll, EVERY_MS);
    if (fresh) {
      digest = fresh.dataset.digest;
      show(fresh);
    }
  }

  timer = setTimeout(poll, EVERY_MS);
  addEventListener("online", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  return poll;
}
