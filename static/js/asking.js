// Keeps a table's page that has no socket up to date, by asking the server what has changed.
// The page says when, in data-ask-in. A move's answer is newer than any question asked before it.
import { drawn, onDrawn, one, show, table } from "./table/screen.js";

const GIVE_UP_MS = 8000;
const RETRY_MS = 1500;
const ADMIT_OFFLINE_AFTER_FAILURES = 3;

let request = null;
let timer = 0;
let failures = 0;

function askIn(ms) {
  clearTimeout(timer);
  request?.abort();
  request = null;
  if (ms !== undefined) timer = setTimeout(ask, Number(ms));
}

function askWhenDue() {
  askIn(document.querySelector("[data-ask-in]")?.dataset.askIn);
}

async function ask() {
  const mine = (request = new AbortController());
  const giveUp = setTimeout(() => mine.abort(), GIVE_UP_MS);
  const shown = new URLSearchParams();
  for (const region of document.querySelectorAll("[data-digest]")) shown.set(region.id, region.dataset.digest);
  const answer = await fetch(`${table.dataset.askUrl}?${shown}`, { headers: { "HX-Request": "true" }, signal: mine.signal })
    .then(async (got) => ({ status: got.status, goTo: got.headers.get("HX-Redirect"), html: await got.text() }))
    .catch(() => ({ html: "" }));
  clearTimeout(giveUp);
  if (request !== mine) return;
  if (answer.goTo) return location.replace(answer.goTo);
  if (answer.status === 404) return location.replace(table.dataset.leaveTo);

  // Anything else isn't our answer: a wifi's sign-in page, perhaps.
  const hasChanges = answer.html.includes("hx-swap-oob");
  if (!hasChanges && answer.status !== 204) return fail();
  if (failures) one("#offline p").hidden = true;
  failures = 0;
  if (hasChanges) show(answer.html);
  askWhenDue();
}

function fail() {
  if (++failures === ADMIT_OFFLINE_AFTER_FAILURES) {
    one("#offline p").hidden = false;
    drawn("offline");
  }
  askIn(RETRY_MS);
}

onDrawn((changed) => changed.has("reply") && askWhenDue());
// Timers stop while a lid is shut.
document.addEventListener("visibilitychange", () => document.hidden || askIn(0));
addEventListener("online", () => askIn(0));
askWhenDue();
