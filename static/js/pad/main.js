// What every page of the score pad does. Nothing here may add anything up.
import "../table/announcer.js";
import "../table/arrows.js";
import "../table/double_taps.js";
import "../table/pages.js";
import { drawn, table } from "../table/screen.js";

// The pause notice is the only thing that is ever swapped in.
document.addEventListener("htmx:afterSettle", () => drawn("pause"));

// A held Enter would otherwise press every button that the focus moves on to.
table.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
