// Sends one move at a time by whatever works, and again until it is answered.
import * as polling from "./polling.js";
import { drawn, onDrawn, one, reply, show, table } from "./screen.js";
import * as socket from "./socket.js";

const POLL_AFTER_MS = 1500;
const ADMIT_OFFLINE_MS = 3000;
const POST_WITHIN_MS = 10000;
const RETRY_MS = 1500;
// A tutorial has no other players, so the answer to each move is all that it needs.
const isShared = "changesUrl" in table.dataset;

// Oldest first. Only the first is on its way.
const unanswered = [];
let handHasChanged = false;
let postFailed = false;
let pollTimer = 0;
let offlineTimer = 0;

// htmx would back off for up to a minute, which a child would take for broken.
htmx.config.wsReconnectDelay = (tries) =>
  Math.min(500 * (tries + 1), polling.isWorking ? 30000 : 2500) * (0.5 + Math.random());

/** `accepted` is called once the server has committed the move. */
export function send({ kind, data, accepted }) {
  // The cards can change before the answer comes. Until they do, another press is the same move.
  if (unanswered.length && !handHasChanged) return;
  handHasChanged = false;
  const id = newId();
  const round = Number(document.querySelector("[data-round]")?.dataset.round ?? 0);
  unanswered.push({ id, accepted, text: JSON.stringify({ id, round, kind, data }) });
  table.dataset.sending = "";
  if (unanswered.length === 1) deliver();
}

// crypto.randomUUID is missing over plain HTTP.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

function deliver() {
  const [pending] = unanswered;
  if (!pending) return;
  if (socket.isLive) socket.send(pending.text);
  else if (polling.isWorking || !isShared) post(pending);
}

async function post(move) {
  if (move.posting) return;
  move.posting = true;
  const request = new AbortController();
  setTimeout(() => request.abort(), POST_WITHIN_MS);
  const answer = await fetch(table.dataset.moveUrl, {
    method: "POST",
    body: new URLSearchParams({ message: move.text, csrfmiddlewaretoken: one("[name^=csrf]").value }),
    redirect: "manual",
    signal: request.signal,
  })
    .then(async (got) => ({ status: got.status, html: await got.text() }))
    .catch(() => ({ html: "" }));
  move.posting = false;
  if (move !== unanswered[0]) return;

  // Status 0 is a redirect, to the sign-in. A reload also mends a stale CSRF token.
  if ([0, 403, 404].includes(answer.status)) return location.reload();
  postFailed = !answer.html.includes("data-reply-to");
  if (postFailed) setTimeout(deliver, RETRY_MS);
  else if (!isShared) show(answer.html);
  else if (polling.isRunning) polling.restart(answer.html);
  showConnection();
}

function showConnection() {
  const connected = socket.isLive || ((polling.isWorking || !isShared) && !postFailed);
  const notice = one("#offline p");
  if (connected) {
    table.dataset.connected = socket.isLive ? "socket" : "http";
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    notice.hidden = true;
  } else {
    delete table.dataset.connected;
    offlineTimer ||= setTimeout(() => {
      notice.hidden = false;
      drawn("offline");
    }, ADMIT_OFFLINE_MS);
  }
}

function linkChanged() {
  clearTimeout(pollTimer);
  postFailed = false;
  if (socket.isLive) polling.stop();
  else if (isShared && !polling.isRunning) pollTimer = setTimeout(polling.restart, POLL_AFTER_MS);
  showConnection();
  deliver();
}

function wake() {
  if (document.hidden) return;
  if (polling.isRunning) polling.restart();
  else socket.ping();
}

table.addEventListener("link", linkChanged);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
linkChanged();

onDrawn((changed) => {
  if (changed.has("mine")) handHasChanged = true;
  if (!changed.has("reply")) return;
  const [pending] = unanswered;
  const { replyTo, refused } = reply.firstElementChild.dataset;
  // "Repeated" answers our own resend: the first one got through.
  if (refused === "repeated") reply.replaceChildren();
  // A move that the server couldn't read is answered without its id.
  if (!pending || (replyTo && replyTo !== pending.id)) return;
  unanswered.shift();
  if (!unanswered.length) delete table.dataset.sending;
  if (!refused || refused === "repeated") pending.accepted?.();
  deliver();
});
