// Sends the board's buttons without leaving the page, and looks after its menus.

import { ask, follow } from "./live.js";
import { SETTLE_MS, show } from "./steady.js";

const ANSWER_SHOWN_MS = 10_000;

const [form, answer, question] = ["board", "answer", "question"].map((id) =>
  document.getElementById(id),
);
const refresh = follow(show);
const sending = new Set();
let answerTimer;

function say(words) {
  if (words) answer.replaceChildren(words);
  clearTimeout(answerTimer);
  answerTimer = setTimeout(() => answer.replaceChildren(), ANSWER_SHOWN_MS);
}

const wording = (id) => document.getElementById(id).content.cloneNode(true);

function closeMenus(except) {
  for (const menu of form.querySelectorAll("details[open]")) {
    if (menu !== except) close(menu);
  }
  if (question !== except) question.replaceChildren();
}

function close(menu) {
  if (menu.contains(document.activeElement)) {
    menu.querySelector("summary").focus({ preventScroll: true });
  }
  menu.open = false;
}

async function send(button) {
  const [menu, asked] = [button.closest("details"), button.closest("[data-question]")];
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.set(button.name, button.value);
  sending.add(button);
  button.setAttribute("aria-disabled", "true");
  // Nothing changes for a moment, so the second half of a double tap lands on this same button.
  const [reply] = await Promise.all([
    ask(button.formAction, { method: "POST", body }).catch(() => null),
    new Promise((resolve) => setTimeout(resolve, SETTLE_MS)),
  ]);
  if (menu) close(menu);
  asked?.remove();
  if (reply?.querySelector("[data-question]")) {
    question.replaceChildren(reply.querySelector("[data-question]"));
    question.querySelector("[data-close]").focus();
  } else {
    say(reply?.querySelector("[data-answer]") ?? wording("unsent"));
  }
  await refresh();
  sending.delete(button);
  button.removeAttribute("aria-disabled");
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button:not([data-leaves])");
  const link = event.target.closest("[data-concern] a");
  const menu = link && document.querySelector(`[data-child]${link.hash} details`);
  if (button) {
    event.preventDefault();
    if (!button.hasAttribute("aria-disabled")) send(button);
    else if (!sending.has(button)) say(wording("just-changed"));
  } else if (event.target.closest("[data-close]")) {
    event.preventDefault();
    closeMenus();
  } else if (menu) {
    event.preventDefault();
    menu.open = true;
    menu.querySelector("[data-close]").focus();
  }
});

addEventListener("click", (event) => closeMenus(event.target.closest("details, #question")), true);
addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());
// A menu that has been open has missed some changes.
form.addEventListener("toggle", (event) => event.target.open || show(), true);
say();
