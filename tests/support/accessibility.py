"""What axe-core finds wrong with a page, by the rules of WCAG 2.2 at level AA."""

from axe_playwright_python.base import AXE_SCRIPT

from .pages import PHONE

DESKTOP = {"width": 1280, "height": 800}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RULES_OF_COLOUR_AND_SIZE = ["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]

VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...found, `the page scrolls sideways, to ${scrollWidth} px`] : found;
}"""


def violations(page, rules=WCAG):
    """As the page stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(VIOLATIONS, rules)


def violations_in_light_and_dark(page):
    """Dark at a phone's width, then light at a desktop's. The markup is the same, so its rules run once."""
    found = []
    for colours, size, rules in (("dark", PHONE["viewport"], RULES_OF_COLOUR_AND_SIZE), ("light", DESKTOP, WCAG)):
        page.emulate_media(color_scheme=colours)
        page.set_viewport_size(size)
        found += [f"{colours}: {violation}" for violation in violations(page, rules)]
    return found
