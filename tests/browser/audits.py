"""Checks that suit any page as it stands. Each returns a list of faults, in words."""

import math
import os
import random
from functools import cache
from pathlib import Path

import pytest

from tests.browser.painting import painted
from tests.support.editions import ROOT
from tests.support.width import by_width

# Common screens, on which the whole game is in view at once.
SIZES = by_width(
    [(320, 568), (844, 390), (1366, 768)],
    [(320, 568), (390, 844), (844, 390), (768, 1024), (1366, 768), (1920, 1080)],
)
# Small phones on their side or less their bars, split screens, and the corners of the range.
ODD_SIZES = [(568, 320), (540, 360), (667, 375), (700, 600), (320, 454), (375, 480), (360, 360)]
ODD_SIZES = by_width(ODD_SIZES[:1], [*ODD_SIZES, (300, 300), (2560, 1440)])
# Text is made large by the browser's setting, or by a user's stylesheet.
SETTING_SIZES = by_width([(360, 740)], [(360, 740), (300, 300), (568, 320), (1366, 768)])
STYLESHEET_SIZES = by_width([(568, 320)], [(568, 320), (1366, 768)])
SEEDED_SIZES = int(os.environ.get("SEEDED_SIZES", by_width(0, 3)))
THEMES = ("light", "dark", "contrast")
_WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# A theme changes nothing but colours.
_COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
_RUN_AXE = """async ([theme, runOnly]) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${theme}: ${id} at ${node.html}`));
}"""
_FIND_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


@cache
def _axe_source():
    path = ROOT / "node_modules/axe-core/axe.min.js"
    return path.read_text() if path.exists() else pytest.skip("axe-core is missing; `npm ci` provides it")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def axe_faults(page, themes=None):
    """What axe-core finds against WCAG 2.2 AA, in each theme. In the sample, a test has one of its own."""
    themes = themes or by_width([random.Random(os.environ["PYTEST_CURRENT_TEST"]).choice(THEMES)], THEMES)
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    rules = (_WCAG_22_AA, _COLOUR_RULES, _COLOUR_RULES)
    with painted(page):  # It passes over what is transparent.
        found = [page.evaluate(_RUN_AXE, pair) for pair in zip(themes, rules, strict=False)]
    return [fault for faults in found for fault in faults]


def _seeded_sizes(seed):
    """Most are small, as that is where layouts break."""
    draw = random.Random(seed)

    def side(longest):
        return round(300 * math.exp(draw.random() * math.log(longest / 300)))

    return [(side(2560), side(1440)) for _ in range(SEEDED_SIZES)]


def layout_faults(page, *, may_scroll=False):
    """What overflows, overlaps, is under 44 px or cannot be reached, at each size and with 200% text.

    Each test has seeded sizes of its own. With `may_scroll`, the game need not fit the common screens.
    """
    faults, session = [], page.context.new_cdp_session(page)
    seed = os.environ["PYTEST_CURRENT_TEST"] + page.title()
    page.evaluate(f"() => {{ {_FIND_LAYOUT_FAULTS}; window.layoutFaults = layoutFaults }}")

    def sweep(sizes, text="100%"):
        is_large = text != "100%"
        for size in sizes:
            resize(page, size)
            options = {"mustFit": size in SIZES and not (is_large or may_scroll), "isTextLarge": is_large}
            found = page.evaluate("(options) => layoutFaults(options)", options)
            faults.extend(f"{size}, text at {text}: {fault}" for fault in found)

    # The browser's setting also moves the media queries, and a user's stylesheet does not.
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => getComputedStyle(document.documentElement).fontSize === '32px'")
    sweep(SETTING_SIZES + _seeded_sizes(seed + "setting"), "200% by setting")
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    page.wait_for_function("() => getComputedStyle(document.documentElement).fontSize === '16px'")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    sweep(STYLESHEET_SIZES + _seeded_sizes(seed + "stylesheet"), "200% by stylesheet")
    page.evaluate("document.documentElement.style.fontSize = ''")
    sweep(ODD_SIZES + _seeded_sizes(seed) + SIZES)
    return faults


def layout_faults_at(page, sizes, *, large_text=False):
    """The same at only these sizes. With `large_text`, also at the last with 200%. The game may scroll."""
    faults = []

    def find(where, **options):
        found = page.evaluate(
            f"(options) => {{ {_FIND_LAYOUT_FAULTS}; return layoutFaults(options) }}", options
        )
        faults.extend(f"{where}: {fault}" for fault in found)

    for size in sizes:
        resize(page, size)
        find(size)
    if large_text:
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        find(f"{sizes[-1]}, text at 200%", isTextLarge=True)
        page.evaluate("document.documentElement.style.fontSize = ''")
    return faults
