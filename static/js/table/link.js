// Sends one move at a time over htmx's socket, and again after a reconnection until it is answered.
import { onDrawn, reply, table } from "./screen.js";

const NOT_ADMITTED = 4401;
const GRACE_MS = 1500;
const offline = document.getElementById("offline");

let socket = null;
let pending = null;
let offlineTimer = 0;

// htmx would back off for up to a minute, which a child would take for broken.
htmx.config.wsReconnectDelay = (tries) => Math.min(500 * (tries + 1), 2500) * (0.5 + Math.random());

/** `accepted` is called once the server has committed the move. */
export function send({ kind, data, accepted }) {
  if (pending) return;
  const id = newId();
  const round = Number(document.querySelector("[data-round]").dataset.round);
  pending = { id, accepted, text: JSON.stringify({ id, round, kind, data }) };
  table.dataset.sending = "";
  socket?.sendImmediately(pending.text);
}

// crypto.randomUUID is missing over plain HTTP.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

table.addEventListener("htmx:wsOpen", ({ detail }) => {
  socket = detail.socketWrapper;
  clearTimeout(offlineTimer);
  offlineTimer = 0;
  offline.hidden = true;
  table.dataset.connected = "";
  if (pending) socket.sendImmediately(pending.text);
});

table.addEventListener("htmx:wsClose", ({ detail }) => {
  socket = null;
  delete table.dataset.connected;
  if (detail.event.code === NOT_ADMITTED) location.replace(table.dataset.leaveTo);
  else offlineTimer ||= setTimeout(() => (offline.hidden = false), GRACE_MS);
});

onDrawn((swapped) => {
  if (!swapped.has("reply") || !pending) return;
  const { replyTo, refused } = reply.firstElementChild.dataset;
  // A move that the server couldn't read is answered without its id.
  if (replyTo && replyTo !== pending.id) return;
  const { accepted } = pending;
  pending = null;
  delete table.dataset.sending;
  // "Repeated" answers our own resend: the first one got through.
  if (refused === "repeated") reply.replaceChildren();
  if (!refused || refused === "repeated") accepted?.();
});
