// Tells a screen reader, and a child who has speech on, what has changed.
import { automatic, say, showing, wordsOf } from "../speech.js";
import { onDrawn, one, reply } from "./screen.js";

// Other players' moves come faster than they can be read out, so only the latest is.
const NEWS_EVERY_MS = 4000;

const instruction = () => wordsOf([one("#pause p") ?? one("#prompt"), ...showing(one("#mine"))]);
let told = instruction();
let news = "";
let toldAt = 0;
let timer = 0;
let loaded = false;

function announce(words) {
  clearTimeout(timer);
  toldAt = Date.now();
  one("#announcer").textContent = `${news} ${words}`.trim();
  news = "";
}

onDrawn((changed) => {
  if (!loaded) return (loaded = true);
  if (changed.has("news")) news = wordsOf([one("#news p")].filter(Boolean));

  const now = instruction();
  if (now !== told && !one("#prompt [data-quiet]")) {
    announce(now);
    if (automatic) say(now);
  } else if (news) {
    clearTimeout(timer);
    timer = setTimeout(announce, toldAt + NEWS_EVERY_MS - Date.now(), "");
  }
  told = now;

  // These two are live regions of their own.
  if (automatic && (changed.has("reply") || changed.has("nudge"))) say(wordsOf(showing(reply)));
  if (automatic && changed.has("offline")) say(wordsOf(showing(one("#offline"))));
});
