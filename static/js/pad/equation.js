// Entering an equation made with real cards. No sign is chosen for the child.
import { all, drawn, nudge, one, press } from "../table/screen.js";
import { keep, kept } from "./drafts.js";

const form = one("#equation-form");
const slots = all(".slot");
const signs = all(".signs");
const aim = one(".aim");
const onlySign = one("[data-sign]") ? null : "+";

document.getElementById("nudges").content.append(one("#own-nudges").content);

const offered = (when, choice) => all(`.spread[data-when="${when}"] button`).find((each) => each.dataset.choice === choice);
const copyOf = (when, choice) => offered(when, choice).firstElementChild.cloneNode(true);

function fromServer() {
  const { sum, target } = form.elements;
  const found = Array.from(sum.value.matchAll(/([+-]?)\s*(\[?)(\d+)/g));
  const terms = found.map(([, sign, bracket, number]) => ({ sign: sign || onlySign, wild: Boolean(bracket), number }));
  return target.value ? { target: target.value, terms } : null;
}

const start = fromServer() ?? kept(form) ?? { target: "", terms: [] };
let target = offered("target", start.target) ? start.target : "";
const terms = start.terms.filter(({ number }) => !number || offered("cards", number)).slice(0, slots.length);

function step() {
  if (!target) return "target";
  return terms.some(({ number }) => !number) ? "wild" : "cards";
}

function faceOf(term) {
  if (!term) return [];
  if (!term.wild) return [copyOf("cards", term.number)];
  return [copyOf("cards", "wild"), Object.assign(document.createElement("b"), { textContent: term.number || "?" })];
}

function draw() {
  slots.forEach((slot, at) => {
    slot.disabled = !terms[at];
    slot.classList.toggle("card-gap", !terms[at]);
    slot.querySelector(".face").replaceChildren(...faceOf(terms[at]));
  });
  signs.forEach((pair, at) => {
    const term = terms[at + 1];
    pair.classList.toggle("needed", Boolean(term));
    for (const button of pair.querySelectorAll("button")) {
      button.disabled = !term;
      press(button, term?.sign === button.dataset.sign);
    }
  });
  aim.classList.toggle("card-gap", !target);
  aim.querySelector(".face").replaceChildren(...(target ? [copyOf("target", target)] : []));
  for (const part of all("[data-when]")) part.hidden = part.dataset.when !== step();
}

function choose(choice) {
  if (step() === "target") target = choice;
  else if (step() === "wild") terms.find(({ number }) => !number).number = choice;
  else terms.push({ sign: onlySign, wild: choice === "wild", number: choice === "wild" ? "" : choice });
}

function takeBack(at) {
  terms.splice(at, 1);
  // A sign that was chosen for the second card mustn't come back with it as the first.
  if (terms.length) terms[0].sign = onlySign;
}

function whatIsMissing() {
  if (step() !== "cards") return `no_${step()}`;
  if (terms.length < 2) return "equation";
  return terms.slice(1).every(({ sign }) => sign) ? null : "sign";
}

form.addEventListener("click", (event) => {
  const button = event.target.closest('button[type="button"]');
  if (!button) return;
  if (button === aim) target = "";
  else if (slots.includes(button)) takeBack(slots.indexOf(button));
  else if (button.dataset.sign) terms[signs.indexOf(button.parentElement) + 1].sign = button.dataset.sign;
  else if (step() === "cards" && terms.length === slots.length) return nudge("full");
  else choose(button.dataset.choice);
  keep(form, { target, terms });
  draw();
  drawn("mine");
});

form.addEventListener("submit", (event) => {
  const missing = whatIsMissing();
  if (missing) {
    event.preventDefault();
    return nudge(missing);
  }
  const written = ({ sign, wild, number }, at) => `${at ? sign : ""} ${wild ? `[${number}]` : number}`;
  form.elements.sum.value = terms.map(written).join(" ").trim();
  form.elements.target.value = target;
});

draw();
