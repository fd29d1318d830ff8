// Sounds are made here rather than downloaded, and are off until the child chooses them.
import { isPressed, press } from "./screen.js";

const button = document.getElementById("sound");
// By child, so that the next one at this device starts in silence too.
const CHOICE = `sound-${button.dataset.student}`;

// Each note is [starts at, from Hz, to Hz, lasts, volume], in seconds.
const rising = (...pitches) => pitches.map((hz, n) => [n * 0.1, hz, hz, 0.3, 0.2]);
const SOUNDS = {
  card: [[0, 900, 300, 0.06, 0.12]],
  deal: [0, 1, 2, 3, 4].map((n) => [n * 0.09, 900, 300, 0.06, 0.12]),
  knock: [0, 0.17, 0.34].flatMap((at) => [
    [at, 260, 90, 0.1, 0.9],
    [at, 820, 420, 0.03, 0.4],
  ]),
  turn: rising(587, 784),
  snap: rising(523),
  it: rising(523, 659),
  up: rising(523, 659, 784),
  cheer: rising(523, 659, 784, 1047, 784, 1047),
};

let audio = null;
let tapped = false;

export function play(name) {
  if (!isPressed(button)) return;
  audio ??= new (window.AudioContext ?? window.webkitAudioContext)();
  // Notes queued while the browser withholds sound would all come at once, later.
  if (audio.state !== "running" && !tapped) return;
  for (const [at, from, to, lasts, volume] of SOUNDS[name]) {
    const start = audio.currentTime + at;
    const tone = audio.createOscillator();
    const level = audio.createGain();
    tone.type = "triangle";
    tone.frequency.setValueAtTime(from, start);
    tone.frequency.exponentialRampToValueAtTime(to, start + lasts);
    level.gain.setValueAtTime(volume, start);
    level.gain.exponentialRampToValueAtTime(0.001, start + lasts);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
}

function remembered(change) {
  try {
    return change(sessionStorage);
  } catch {
    return null; // storage is blocked, so the choice lasts for this page
  }
}

press(button, remembered((storage) => storage.getItem(CHOICE)) === "true");
button.addEventListener("click", () => {
  press(button, !isPressed(button));
  remembered((storage) => storage.setItem(CHOICE, isPressed(button)));
  play("turn");
});
// Browsers start and resume sound only inside a tap or a key press.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, () => ((tapped = true), audio?.resume()), { capture: true });
}
