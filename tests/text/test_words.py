"""Players read the words of docs/contributing/text.md, and all of a page's text can be translated."""

import re

import pytest
from django.utils.html import strip_tags

from scripts.extraction import extract
from tests.support.editions import ROOT

# "Streak" with a capital is an edition, and "board" alone is the grid.
RETIRED = re.compile(
    r"\b(streaks?|(?i:runs?|deal[st]?|seeds?|placements?|a?fresh|assisted|unaided|fork(s|ed)?|blunders?"
    r"|attempts?|multipliers?|sessions?|standings|leaderboards?|revoked?|withdrawn?"
    r"|obvious(ly)?|at stake|seasons?|carry on"
    r"|streak hunt|better line|(day|week)’s board|(with|no) help))\b"
)
TEMPLATES = [*ROOT.glob("game/templates/**/*.html"), *ROOT.glob("game/**/templates/**/*.html")]


def untranslated(template):
    """The words that a template shows, or gives as a label, without gettext."""
    rest = re.sub(r"{% blocktranslate.*?{% endblocktranslate %}|<kbd>.*?</kbd>", "", template, flags=re.S)
    arguments = re.findall(r'{% include [^%]*\w="([A-Z][^"]*)"|\|default:"([A-Z][^"]*)"', rest)
    rest = re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}|&\w+;|Block Fit", " ", rest)
    labels = re.findall(r'\b(?:aria-label|placeholder|alt|title)="([^"]*)"', rest)
    shown = strip_tags(rest) if "<" in rest else ""  # Otherwise it holds only attributes.
    return re.findall(r"[A-Za-z]{2,}", " ".join([shown, *labels, *map("".join, arguments)]))


def test_no_message_has_a_retired_word():
    found = [
        (text, message.locations[0])
        for message in extract()[0]
        for text in (message.id if message.pluralizable else [message.id])
        if RETIRED.search(re.sub(r"%\(\w+\)s", "", text))
    ]
    assert found == []


def test_every_template_sends_its_words_through_gettext():
    found = {path.name: words for path in TEMPLATES if (words := untranslated(path.read_text("utf-8")))}
    assert found == {}


@pytest.mark.parametrize(
    "template",
    [
        "<p>{% if over %}Ended{% endif %}</p>",
        '<a aria-label="Ended"></a>',
        '{% include "a" with b="Ended" %}',
    ],
)
def test_words_outside_gettext_are_found(template):
    assert untranslated(template) == ["Ended"]
