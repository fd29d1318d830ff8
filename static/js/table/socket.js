// htmx's socket, with a heartbeat: on bad wifi a dead one can look open for minutes.
// It is also how the teacher's board knows that this screen is still here.
import { drawn, table } from "./screen.js";

const NOT_ADMITTED = 4401;
const DROPPED = 1006;
const PING_EVERY_MS = 8000;
const ANSWER_WITHIN_MS = 5000;
const CONNECT_WITHIN_MS = 15000;

let socket = null;
let answerBy = Infinity;
let sentAt = 0;

/** Open isn't enough: some filters accept a socket and then pass nothing. */
export let isLive = false;

function setLive(live) {
  if (live === isLive) return;
  isLive = live;
  table.dispatchEvent(new Event("link"));
}

export function send(text) {
  answerBy = Math.min(answerBy, Date.now() + ANSWER_WITHIN_MS);
  sentAt = Date.now();
  socket.send(text);
}

export function ping() {
  if (isLive) send("ping");
}

function abandon() {
  // The browser would wait for the other end to agree, so tell htmx ourselves that it has closed.
  const { onclose } = socket;
  socket.onclose = socket.onerror = null;
  socket.close();
  onclose({ code: DROPPED });
}

htmx.createWebSocket = (url) => {
  answerBy = Date.now() + CONNECT_WITHIN_MS;
  return (socket = new WebSocket(url));
};

table.addEventListener("htmx:wsAfterMessage", () => {
  answerBy = Infinity;
  drawn();
  setLive(true);
});

table.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
  answerBy = Infinity;
  setLive(false);
  if (event.code === NOT_ADMITTED) location.replace(table.dataset.leaveTo);
});

// By the date, because timers stop while a lid is shut.
setInterval(() => {
  if (Date.now() > answerBy) abandon();
  else if (answerBy === Infinity && Date.now() > sentAt + PING_EVERY_MS) ping();
}, 500);
