"""What every child's screen must pass."""

from axe_playwright_python.sync_playwright import Axe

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
