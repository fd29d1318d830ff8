"""What every child's screen must pass."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.child import Child

CHROMEBOOK = {"width": 1024, "height": 600}
TABLET = {"width": 768, "height": 1024}
PHONE = {"width": 360, "height": 640}

MEASURE = """() => {
  const shown = (element) => element.getClientRects().length && !element.closest(".covered");
  const targets = document.querySelectorAll("a, button:enabled, input:not([type=hidden])");
  const page = document.documentElement;
  return {
    small: Array.from(targets)
      .filter((each) => shown(each) && Math.min(each.offsetWidth, each.offsetHeight) < 48)
      .map((each) => each.outerHTML.slice(0, 100)),
    wide: page.scrollWidth > innerWidth,
    tall: page.scrollHeight > innerHeight,
  };
}"""
# Contrast can't be judged while a card or a word is flying across it.
STILL = "() => !document.querySelector('#moments > *')"


def faults(page):
    """Axe's violations, small targets and scrolling, at each size. A phone may scroll down."""
    found, size_before = [], page.viewport_size
    page.wait_for_function(STILL)
    for size in (PHONE, TABLET, CHROMEBOOK):
        page.set_viewport_size(size)
        measured = page.evaluate(MEASURE)
        found += [f"{size}: under 48 px: {target}" for target in measured["small"]]
        if measured["wide"] or (measured["tall"] and size != PHONE):
            found.append(f"{size}: scrolls")
    for violation in Axe().run(page).response["violations"]:
        found.append(f"{violation['id']}: {[node['html'][:100] for node in violation['nodes']]}")
    page.set_viewport_size(size_before)
    return found


class Inspector(Child):
    """Inspects each kind of screen that they come to."""

    def start_tally(self):
        super().start_tally()
        self.inspected = {}

    def inspect(self, kind):
        if kind not in self.inspected:
            self.inspected[kind] = faults(self.page)

    def faults(self):
        return {kind: found for kind, found in self.inspected.items() if found}

    def step(self):
        screen = self.look()
        if screen["busy"]:
            return False
        doing = next((move for move in self.MOVES if move in screen["moves"]), "wait")
        step = (screen["question"] or "").partition(":")[0]
        self.inspect("finale" if screen["finale"] else f"{doing} {step}".strip())
        # The table may have moved on meanwhile, to a screen that is owed its own inspection.
        return self.look() == screen and super().step()

    def type_number(self, number):
        if self.look()["wilds"]:
            self.inspect("wild")
        super().type_number(number)

    def call(self, target):
        self.inspect("equation")
        super().call(target)
