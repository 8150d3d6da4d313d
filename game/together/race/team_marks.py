"""What a team is called and how it is drawn. Its name is its shape, so nobody needs to see its colour."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

_TEAMS = (
    (pgettext_lazy("a team", "Circles"), "M1 8a7 7 0 1 0 14 0A7 7 0 1 0 1 8z"),
    (pgettext_lazy("a team", "Triangles"), "M8 1l7.5 13.5H.5z"),
    (pgettext_lazy("a team", "Squares"), "M2 2h12v12H2z"),
    (
        pgettext_lazy("a team", "Stars"),
        "M8 .8l2.2 4.9 5.3.6-3.9 3.6 1 5.3L8 12.5l-4.6 2.7 1-5.3L.5 6.3l5.3-.6z",
    ),
    (pgettext_lazy("a team", "Diamonds"), "M8 .5L13.5 8 8 15.5 2.5 8z"),
    (pgettext_lazy("a team", "Hearts"), "M8 15L2 8.5A4 4 0 0 1 8 3.3a4 4 0 0 1 6 5.2z"),
)


def team_name(number: int) -> str:
    return str(_TEAMS[number - 1][0]) if number else ""


def team_mark(number: int, *, is_named: bool = False) -> SafeString:
    """With a space after it, or nothing for no team. Beside the team's name it is only a picture."""
    if not number:
        return SafeString()
    name, outline = _TEAMS[number - 1]
    meaning = (
        SafeString('aria-hidden="true"') if is_named else format_html('role="img" aria-label="{}"', name)
    )
    drawing = '<svg class="team-mark" data-team="{}" viewBox="0 0 16 16" {}><path d="{}"/></svg> '
    return format_html(drawing, number, meaning, outline)


def team_label(number: int) -> SafeString:
    return format_html(
        '<span class="team-label">{}{}</span>', team_mark(number, is_named=True), team_name(number)
    )
