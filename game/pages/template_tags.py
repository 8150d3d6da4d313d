"""Tags and filters that every template can use."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import PurePosixPath

import segno
from django.conf import settings
from django.template import Context, Library
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext
from django.utils.translation import gettext_lazy as _

from game import clock, formats
from game.pages.edition_picture import edition_picture
from game.pages.edition_words import title_of
from game.pages.navigation import offered_sections, scripts_for
from game.players.identity import hash_token, token_in
from game.rules.edition import Piece

register = Library()

MODE_NAMES = {"standard": _("Standard"), "zen": _("Zen"), "hunt": _("Combo hunt"), "pure": _("No hints")}
_SQUARE = '<rect x="{}" y="{}" width="9" height="9" rx="1.8" {}="{}"/>'
_DIAGRAM_MARKS = {".": ("class", "socket"), "*": ("class", "ghost")}


@register.filter(is_safe=True)
def unindented(html: str) -> str:
    """For the game page, which a first visit waits for. It would spoil a `<pre>` or a `<textarea>`."""
    return re.sub(r"\n\s+", "\n", html)


@register.simple_tag
def icon(name: str) -> SafeString:
    """One of the symbols in parts/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def panel_link(context: Context, name: str, *args: str, **query: str | int) -> SafeString:
    """The attributes of a link to a panel. Inside the dialog over the game, htmx swaps it in place.

    It leads to the element that the context's `anchor` names, if any.
    """
    address = reverse(name, args=args, query={key: str(value) for key, value in query.items() if value})
    anchor = context.get("anchor")
    if context.get("layout") != "panel.html":
        return format_html('href="{}"', f"{address}#{anchor}" if anchor else address)
    swap = format_html(' hx-swap="innerHTML show:#{}:top"', anchor) if anchor else ""
    return format_html('href="{0}" hx-get="{0}"{1}', address, swap)


@register.simple_tag(takes_context=True)
def panel_form(context: Context, name: str, *args: str) -> SafeString:
    """The attributes of a form that answers with a panel."""
    in_dialog = context.get("layout") == "panel.html"
    attributes = 'method="post" action="{0}" hx-post="{0}"' if in_dialog else 'method="post" action="{0}"'
    return format_html(attributes, reverse(name, args=args))


@register.simple_tag
def is_together_on() -> bool:
    return bool(settings.TOGETHER)


def _catalogue_address(ending: str) -> str:
    """Empty if the active language has no such file, as English never has."""
    name = f"lib/text/catalogues/{get_language()}.{ending}"
    return static(name) if name in settings.CATALOGUE_SCRIPTS.get(get_language(), ()) else ""


@register.simple_tag
def messages_for(bundle: str) -> str:
    """Goes before a page's script. Unbundled modules, as `runserver` serves, need every message at once."""
    address = _catalogue_address("js" if settings.DEBUG else bundle)
    return address and format_html('<script src="{}" defer></script>', address)


@register.simple_tag(takes_context=True)
def player_scripts(context: Context) -> str:
    """Goes after the navigation. Nothing waits for them."""
    token = token_in(context["request"].COOKIES) if "request" in context else None
    return format_html_join(
        "",
        '<script type="module" async fetchpriority="low" src="{}" data-fetches="{}"></script>',
        ((static(name), address) for name, address in (scripts_for(hash_token(token)) if token else ())),
    )


@register.simple_tag
def preload_module(source: str) -> str:
    """Has the game page fetch at once the lazy bundle that holds this source, and its messages."""
    bundle = source if settings.DEBUG else settings.GAME_BUNDLES[source]
    links = format_html('<link rel="modulepreload" href="{}">', static(bundle))
    if messages := _catalogue_address(f"{PurePosixPath(bundle).stem}.json"):
        links += format_html('<link rel="preload" as="fetch" crossorigin href="{}">', messages)
    return links


@register.simple_tag
def qr_code(address: str) -> SafeString:
    return _labelled(_kept_qr_drawing(address))


@register.simple_tag
def secret_qr_code(address: str) -> SafeString:
    """For an address that the server must not remember."""
    return _labelled(_qr_drawing(address))


def _labelled(drawing: str) -> SafeString:
    opening = format_html('<svg role="img" aria-label="{}" ', _("QR code of the link"))
    return mark_safe(drawing.replace("<svg ", opening, 1))


@lru_cache(maxsize=64)
def _kept_qr_drawing(address: str) -> str:
    """It costs more than the rest of a room's page, which a whole class loads at once."""
    return _qr_drawing(address)


def _qr_drawing(address: str) -> str:
    code = segno.make_qr(address, error="m")
    return code.svg_inline(border=3, light="#fff", omitsize=True, svgclass="qr-code", lineclass=None)


@register.simple_tag
def piece_picture(piece: Piece) -> SafeString:
    rows = [row.replace("#", piece.hue).replace(".", " ") for row in piece.shape]
    spoken = (
        " ".join(
            pgettext("part of a piece", "square") if mark == "#" else pgettext("part of a piece", "gap")
            for mark in row
        )
        for row in piece.shape
    )
    label = gettext("A piece with the rows: %(rows)s") % {"rows": "; ".join(spoken)}
    return _picture(tuple(rows), "piece-picture", label)


@register.simple_tag
def diagram(rows: str, label: str) -> SafeString:
    """A corner of a board. Spaces separate rows; a letter is a hue, "." is empty and "*" is a preview."""
    return _picture(tuple(rows.split()), "diagram", conditional_escape(label))


@lru_cache(maxsize=256)
def _picture(rows: tuple[str, ...], kind: str, label: str) -> SafeString:
    squares = (
        (col * 10, row * 10, *_DIAGRAM_MARKS.get(mark, ("data-hue", mark)))
        for row, text in enumerate(rows)
        for col, mark in enumerate(text)
        if mark != " "
    )
    width, height = len(rows[0]) * 10 - 1, len(rows) * 10 - 1
    return format_html(
        '<svg class="{0}" width="{1}" height="{2}" viewBox="0 0 {1} {2}" '
        'role="img" aria-label="{3}">{4}</svg>',
        *(kind, width, height, label, format_html_join("", _SQUARE, squares)),
    )


register.simple_tag(offered_sections)
register.simple_tag(edition_picture)
register.filter(formats.figure)
register.filter(formats.short_figure)
register.filter(formats.file_size)
register.filter(formats.isolated)
register.filter(formats.percentage)
register.filter(formats.written_date)
register.filter(formats.weekday_initial)
register.filter(title_of)


@register.filter
def as_count(number: int) -> formats.Count:
    """For `{% blocktranslate count count=score|as_count %}`, so that `{{ count }}` has separators."""
    return formats.Count(number)


@register.filter
def clock_time(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes:02}:{seconds:02}"
    )


@register.filter
def mode_name(mode: str) -> str:
    return str(MODE_NAMES[mode])


@register.filter
def from_now(ms: int) -> str:
    return formats.time_away(ms - clock.now())


@register.filter
def moment(ms: int) -> SafeString:
    """A date in UTC, which the page's script restates in the player's own zone."""
    when = datetime.fromtimestamp(ms // 1000, UTC)
    return format_html(
        '<time datetime="{}">{}</time>', when.isoformat(), formats.written_date(when.date(), "short")
    )
