// Keeps the lobby up to date, and its private part folded until it is asked for.

import { follow } from "./live.js";
import { patch } from "./patch.js";
import { show } from "./steady.js";

const [form, fold, notes] = ["lobby", "private", "notes"].map((id) => document.getElementById(id));

follow((fresh) => {
  // The notes live outside the rest, in a fold that may stay open while they change.
  patch(notes, fresh.querySelector("#fresh-notes").content.getElementById("notes"), () => {});
  show(fresh);
});

// A reload, perhaps on the classroom's board, finds the fold shut.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

function closeMenu() {
  const menu = form.querySelector("details[open]");
  if (menu?.contains(document.activeElement)) menu.querySelector("summary").focus();
  if (menu) menu.open = false;
}

addEventListener("click", (event) => {
  if (event.target.closest("#to-notes")) fold.open = true;
  if (!event.target.closest("details")) closeMenu();
});
addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
// A menu that has been open has missed some changes.
form.addEventListener("toggle", (event) => event.target.open || show(), true);
