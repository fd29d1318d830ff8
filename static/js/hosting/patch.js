// Makes an element match its fresh copy by changing only what differs, so that a button which is
// still wanted stays the same button. An open menu is left as the teacher found it.

const OPEN_MENU = "details[open]";
// What the page has set for itself.
const OWN_ATTRIBUTES = ["open", "aria-disabled"];

const holdsMenu = (node) => node.matches?.(OPEN_MENU) || Boolean(node.querySelector?.(OPEN_MENU));

const isLike = (old, fresh) =>
  old.nodeName === fresh.nodeName &&
  old.id === fresh.id &&
  old.classList?.[0] === fresh.classList?.[0];

/** Calls `onNewButton` with each button that appears, or comes to do something else. */
export function patch(old, fresh, onNewButton) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches(`${OPEN_MENU} > :not(summary)`)) return;
  if (old.matches("button") && (old.value !== fresh.value || old.formAction !== fresh.formAction)) {
    onNewButton(old);
  }
  patchAttributes(old, fresh);
  patchChildren(old, fresh, onNewButton);
}

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh, onNewButton) {
  const spare = Array.from(old.childNodes);
  const pairs = Array.from(fresh.childNodes, (wanted) => {
    const index = spare.findIndex((each) => isLike(each, wanted));
    return [index < 0 ? null : spare.splice(index, 1)[0], wanted];
  });
  for (const node of spare) if (!holdsMenu(node)) node.remove();

  // Moving an element loses its focus, so everything else is put in order around those that stay.
  let previous = null;
  for (const [kept, wanted] of pairs) {
    const node = kept ?? wanted.cloneNode(true);
    const staysPut = kept?.nodeType === Node.ELEMENT_NODE && follows(kept, previous);
    if (!staysPut && !(kept && holdsMenu(kept))) {
      const next = previous ? previous.nextSibling : old.firstChild;
      if (next !== node) old.insertBefore(node, next);
    }
    if (kept) patch(kept, wanted, onNewButton);
    else if (node.matches?.("button")) onNewButton(node);
    previous = node;
  }
  // A child who has changed tables shows only in the old place until their menu closes.
  const row = document.querySelector(OPEN_MENU)?.closest("[data-child]");
  for (const twin of row ? old.querySelectorAll(`:scope [id="${row.id}"]`) : []) {
    if (twin !== row) twin.remove();
  }
}

function follows(node, previous) {
  return !previous || previous.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
}
