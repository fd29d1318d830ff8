// Long polling, for when the socket is down or blocked.
import { show, table } from "./screen.js";

const GIVE_UP_MS = 22000; // the server answers within 15 seconds
const RETRY_MS = 1500;

let request = null;
let retry = 0;
let heldReply = "";

export let isRunning = false;
export let isWorking = false;

function setWorking(working) {
  if (working === isWorking) return;
  isWorking = working;
  table.dispatchEvent(new Event("link"));
}

/** Asks for the table as it is now. A reply is shown with it, so as not to overtake its move. */
export function restart(reply = heldReply) {
  cancel();
  heldReply = reply;
  isRunning = true;
  poll("");
}

export function stop() {
  cancel();
  heldReply = "";
  isRunning = isWorking = false;
}

function cancel() {
  clearTimeout(retry);
  request?.abort();
  request = null;
}

async function poll(stamp) {
  const mine = (request = new AbortController());
  const timer = setTimeout(() => mine.abort(), GIVE_UP_MS);
  const shown = new URLSearchParams({ stamp });
  for (const region of document.querySelectorAll("[data-digest]")) shown.set(region.id, region.dataset.digest);
  const answer = await fetch(`${table.dataset.changesUrl}&${shown}`, { signal: mine.signal })
    .then(async (got) => ({ status: got.status, stamp: got.headers.get("X-Stamp"), html: await got.text() }))
    .catch(() => ({ stamp: null }));
  clearTimeout(timer);
  if (request !== mine) return;

  // Without a stamp it isn't our answer: a wifi's sign-in page, perhaps.
  if (answer.stamp === null) {
    setWorking(false);
    retry = setTimeout(poll, RETRY_MS, "");
  } else if (answer.status === 401) {
    location.replace(table.dataset.leaveTo);
  } else {
    const html = answer.html + heldReply;
    heldReply = "";
    show(html);
    poll(answer.stamp || stamp);
    setWorking(true);
  }
}
