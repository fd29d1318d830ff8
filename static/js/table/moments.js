// Gives each thing that happens at the table its movement and its sound.
import { animate, arrive, confetti, depart, pop, shake, shout } from "./motion.js";
import { all, onDrawn, one } from "./screen.js";
import { play } from "./sound.js";

let before = null;

function look() {
  const event = one("#news [data-event]")?.dataset;
  return {
    event,
    happening: event && `${event.deal}/${event.number}`,
    hand: all(".hand [data-card]").map((card) => card.dataset.card),
    faceUp: one("#face-up svg.card"),
    target: one("#target .card"),
    targetId: one("#target")?.dataset.target,
    myTurn: Boolean(one("#deck:enabled")),
    cheer: Boolean(one("[data-cheer]")) && one("[data-cheer]").dataset.cheer,
  };
}

function call({ event }, seat) {
  play(event.event);
  depart(before.target, one("#target"), "mine" in event ? all(".calls .made").pop() : seat);
  // Another player's call stays at their seat: the new target must be seen at once.
  if ("mine" in event || event.event === "up") shout(event.shout, 800);
  else pop(seat.querySelector?.(".bubble span"));
}

function take({ event }, seat) {
  const pile = one(event.event === "take_deck" ? "#deck" : "#face-up");
  play("card");
  if ("mine" in event) arrive(one(".hand .fresh .card"), pile);
  else depart(event.event === "take_deck" ? one("#deck .card") : before.faceUp, pile, seat);
}

const HAPPENINGS = {
  deal({ event }) {
    play("deal");
    all(".hand .card").forEach((card, n) => arrive(card, one("#deck, #target"), n * 90));
    for (const seat of all(".seat")) depart(one("#deck .card"), one("#deck"), seat);
    if (event.shout) shout(event.shout, 2000);
  },
  take_deck: take,
  take_face_up: take,
  discard({ faceUp }, seat) {
    play("card");
    arrive(faceUp, seat);
  },
  knock({ event }) {
    play("knock");
    shake();
    shout(event.shout);
  },
  snap: call,
  it: call,
  up: call,
};

onDrawn(() => {
  const now = look();
  const dealt = now.event?.event === "deal" && now.happening !== before?.happening;
  // After a reload, only a fresh deal is worth showing again.
  if (dealt || (before && now.event && now.happening !== before.happening)) {
    HAPPENINGS[now.event.event]?.(now, one(`[data-seat="${now.event.by}"]`) ?? one("#mine"));
  }
  if (before && !dealt && now.target) {
    const drawn = all(".hand [data-card]").filter((card) => !before.hand.includes(card.dataset.card));
    drawn.forEach((card, n) => arrive(card.firstElementChild, one(".draw-pile"), n * 90));
    if (drawn.length) play("card");
    if (now.targetId !== before.targetId) animate(now.target, [{ transform: "scaleX(0)" }, {}]);
  }
  if (before && now.myTurn && !before.myTurn) play("turn");
  if (before && now.cheer && now.cheer !== before.cheer) {
    play("cheer");
    confetti();
  }
  before = now;
});
