"""Checks that suit any page as it stands. Each returns a list of faults, in words."""

from functools import cache
from pathlib import Path

import pytest

from tests.support.editions import ROOT

SIZES = [(320, 568), (390, 844), (844, 390), (768, 1024), (1366, 768), (1920, 1080)]
THEMES = ("light", "dark", "contrast")
_WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# A theme changes nothing but colours.
_COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
_RUN_AXE = """async ([theme, runOnly]) => {
  document.documentElement.dataset.theme = theme;
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${theme}: ${id} at ${node.html}`));
}"""
_FIND_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


@cache
def _axe_source():
    path = ROOT / "node_modules/axe-core/axe.min.js"
    return path.read_text() if path.exists() else pytest.skip("axe-core is missing; `npm ci` provides it")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def axe_faults(page, themes=THEMES):
    """What axe-core finds against WCAG 2.2 AA, in each theme."""
    page.evaluate(f"() => {{ {_axe_source()} }}")
    rules = (_WCAG_22_AA, _COLOUR_RULES, _COLOUR_RULES)
    return [fault for pair in zip(themes, rules, strict=False) for fault in page.evaluate(_RUN_AXE, pair)]


def layout_faults(page):
    """What overflows, overlaps or is under 44 px, at each of the sizes."""
    faults = []
    for size in SIZES:
        resize(page, size)
        found = page.evaluate(f"() => {{ {_FIND_LAYOUT_FAULTS}; return layoutFaults() }}")
        faults += [f"{size}: {fault}" for fault in found]
    return faults
