"""A room's table as a file: a workbook, or a CSV for programs and for the viewer's own spreadsheet."""

import csv
import io
import re
from collections.abc import Callable
from datetime import datetime

from babel.numbers import get_decimal_symbol
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, get_language_bidi, pgettext, to_locale
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from xlsxwriter import Workbook

from game.together.race.store.lookup import find_race
from game.together.race.store.room import Room, read_room
from game.views.cookie import player_of
from game.views.errors import error_page, found

Row = list[int | str]

# What follows where a formula could begin, in either width.
_FORMULA = r"""(?=[\s"\u200c\u200d]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_TRUTH_VALUES = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "falso"}
_TRUTH_VALUES |= {"истина", "ложь"}
_WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
def download(request: HttpRequest, token: str, suffix: str = "csv") -> HttpResponse:
    room = read_room(found(find_race(token)))
    if not room.may_start(player_of(request)):
        advice = _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        return error_page(request, 403, _("These results are not yours to download"), advice)
    made = datetime.fromtimestamp(room.row.created / 1000, timezone.get_current_timezone())
    headers = {
        "Content-Disposition": content_disposition_header(
            True, f"blockfit-race-{made:%Y-%m-%d-%H%M}.{suffix}"
        )
    }
    if suffix == "xlsx":
        return HttpResponse(_workbook(room), content_type=_WORKBOOK_TYPE, headers=headers)
    return HttpResponse(_csv(room), content_type="text/csv; charset=utf-8", headers=headers)


def _heading(room: Room) -> list[str]:
    rounds = [_("Round %(number)s") % {"number": number} for number in range(1, room.race.round + 1)]
    return [pgettext("in a ranking", "Place"), _("Name"), *rounds, _("Total")]


def _rows(room: Room, written: Callable[[str], str] = str) -> list[Row]:
    rows: list[Row] = []
    for place, entrant in room.table:
        earlier = [entrant.past_scores.get(number, "") for number in range(1, room.race.round)]
        rows.append([place, written(entrant.label), *earlier, entrant.round_score, entrant.score])
    return rows


def _workbook(room: Room) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet("Block Fit"), book.add_format({"num_format": "@"})
        sheet.write_row(0, 0, _heading(room), book.add_format({"bold": True}))
        for number, row in enumerate(_rows(room), 1):
            for column, value in enumerate(row):
                if isinstance(value, int):
                    sheet.write_number(number, column, value)
                elif value.startswith("<r>"):  # The library would take it for its own markup.
                    sheet.write_rich_string(number, column, value[0], value[1], value[2:], text)
                elif value:  # Never `write`, which takes some names for formulas or links.
                    sheet.write_string(number, column, value, text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        if get_language_bidi():
            sheet.right_to_left()
    return file.getvalue()


def _csv(room: Room) -> bytes:
    """Where a comma marks decimals, spreadsheets split a line at semicolons."""
    has_decimal_comma = get_decimal_symbol(to_locale(get_language())) == ","
    separator, written = (";", _kept_as_text) if has_decimal_comma else (",", _without_formulas)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerow(_heading(room))
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(_rows(room, written))
    # Without the byte order mark, Excel reads it in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _without_formulas(name: str) -> str:
    """A spreadsheet that expects the other separator splits at it, whatever the quotes."""
    return re.sub(f"(^|;){_FORMULA}", r"\1'", name)


def _kept_as_text(name: str) -> str:
    """Even in quotes, 007 would become 7 and 3-1 a date. A constant such as ="007" stays as it is."""
    is_words = name[:1].isalpha() and not re.search(rf"\d|[,;]{_FORMULA}", name)
    if is_words and name.casefold() not in _TRUTH_VALUES:
        return name
    parts = re.split(f"(?<=[,;]){_FORMULA}", name)
    return "=" + "&".join('"{}"'.format(part.replace('"', '""')) for part in parts)
