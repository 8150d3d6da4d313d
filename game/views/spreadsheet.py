"""A table as a workbook, or as a CSV for programs and for the viewer's own spreadsheet. Text stays text."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from babel.numbers import get_decimal_symbol
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, get_language_bidi, to_locale
from xlsxwriter import Workbook

Row = Sequence[int | str]

# What follows where a formula could begin, in either width.
_FORMULA = r"""(?=[\s"\u200c\u200d]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_TRUTH_VALUES = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "falso"}
_TRUTH_VALUES |= {"истина", "ложь"}
_WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def spreadsheet(stem: str, suffix: str, heading: Row, rows: Sequence[Row]) -> HttpResponse:
    """The suffix is xlsx or csv. An empty string is an empty cell."""
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.{suffix}")}
    if suffix == "xlsx":
        return HttpResponse(_workbook(heading, rows), content_type=_WORKBOOK_TYPE, headers=headers)
    return HttpResponse(_csv(heading, rows), content_type="text/csv; charset=utf-8", headers=headers)


def _workbook(heading: Row, rows: Sequence[Row]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Block Fit")
        bold, plain = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for number, row in enumerate([heading, *rows]):
            text = plain if number else bold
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


def _csv(heading: Row, rows: Sequence[Row]) -> bytes:
    """Where a comma marks decimals, spreadsheets split a line at semicolons."""
    has_decimal_comma = get_decimal_symbol(to_locale(get_language())) == ","
    separator, written = (";", _kept_as_text) if has_decimal_comma else (",", _without_formulas)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerow(_with_text(heading, _as_heading))
    lines = (_with_text(row, written) for row in rows)
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    # Without the byte order mark, Excel reads it in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _with_text(row: Row, written: Callable[[str], str]) -> Row:
    return [written(value) if value and isinstance(value, str) else value for value in row]


def _as_heading(words: str) -> str:
    """It may hold a player's title, and has quotes only if it needs them."""
    return re.sub(f"(^|[,;]){_FORMULA}", r"\1'", words)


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
