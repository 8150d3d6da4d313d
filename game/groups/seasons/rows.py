"""A day's rows, and their HTML. It is written without a template, which would be slow for 200 of them."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.formats import figure
from game.pages.template_tags import icon


class Person(NamedTuple):
    """A member, as cheap to read as a group of 200 needs."""

    id: int
    number: int
    name: str
    left: int


class Row(NamedTuple):
    person: Person
    is_own: bool
    has_played: bool
    place: int = 0
    """0 if they have none, or the viewer may not see it."""
    score: int | None = None
    is_clean: bool = True


@lru_cache(maxsize=8192)
def _figure(number: int, language: str) -> str:
    """Asking for the language is the slow part, so the caller does that once."""
    return figure(number)


def draw_rows(rows: Iterable[Row], group_token: str, *, has_crown: bool) -> SafeString:
    members, language = f"{reverse('group', args=[group_token])}members/", get_language()
    you, helped = (
        f' <span class="aside">{escape(each)}</span>' for each in (_("(you)"), _("undo, hints or practice"))
    )
    played = f'<span class="played">{icon("tick")}{escape(_("Played"))}</span>'
    waiting = f'<span class="aside">{escape(_("Not played yet"))}</span>'
    crown = f'{icon("crown")}<span class="unseen">1</span>' if has_crown else "1"
    drawn = []
    for person, is_own, has_played, place, score, is_clean in rows:
        hook = note = ""
        if score is None:
            end = played if has_played else waiting
        elif is_clean:
            hook, end = f' data-today="{score}"', f"<b>{_figure(score, language)}</b>"
        else:
            note, end = helped, f'<span class="aside">{_figure(score, language)}</span>'
        own = ' class="own"' if is_own else ""
        drawn.append(
            f'<a href="{members}{person.number}/" data-member="{person.number}"{own}{hook}>'
            f'<span class="place">{crown if place == 1 else place or ""}</span>'
            f'<div class="name"><bdi>{escape(person.name)}</bdi>{you * is_own}{note}</div>{end}</a>'
        )
    return mark_safe("".join(drawn))
