"""Numbers and dates as the active language writes them, in Western digits, as the browser does."""

import unicodedata
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, TypeAlias

from babel import Locale
from babel.dates import format_date, format_skeleton, format_timedelta
from babel.numbers import format_compact_decimal, format_decimal, format_percent
from babel.units import format_unit
from django.utils.functional import lazy
from django.utils.translation import get_language, get_language_bidi, pgettext
from django.utils.translation import ngettext_lazy as _plural_when_read

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Words: TypeAlias = "StrOrPromise"
"""Text that may be translated only when it is read."""

# These leave a number of four digits whole. Babel lacks that part of CLDR, and browsers have it.
_GROUPED_FROM_FIVE_DIGITS = {"be", "bg", "es", "et", "hu", "it", "lv", "pl", "pt-pt", "sl", "sq"}
_SIZE_UNITS = (("terabyte", 12), ("gigabyte", 9), ("megabyte", 6), ("kilobyte", 3))
# For each style: its pattern in English, and the CLDR skeleton that gives any other language's.
_DATE_STYLES = {
    "day": ("d MMMM", "MMMMd"),
    "month": ("MMMM y", "yMMMM"),
    "short": ("d MMM y", "yMMMd"),
    "weekday": ("EEE d MMM", "MMMEd"),
    "full": ("EEEE d MMMM y", ""),
}


def _language() -> str:
    return get_language() or "en"


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def figure(number: int) -> str:
    language = _language()
    return f"{number:,}" if language == "en" else _figure(int(number), language)


@lru_cache(maxsize=4096)
def _figure(number: int, language: str) -> str:
    is_grouped = abs(number) >= 10_000 or language not in _GROUPED_FROM_FIVE_DIGITS
    return format_decimal(number, locale=_locale(language), group_separator=is_grouped)


class Count(int):
    """A number that chooses a plural form, and is written as a figure."""

    def __str__(self) -> str:
        return figure(self)


def plural_lazy(singular: str, plural: str) -> Words:
    """A message for `counted`, whose count chooses the form."""
    return _plural_when_read(singular, plural, "count")


def _fill(message: Words, count: int) -> str:
    return message % {"count": Count(count)}


counted: Callable[[Words, int], Words] = lazy(_fill, str)
"""Fills a message, which may be a `plural_lazy`, in the language of whoever reads it."""


def short_figure(number: int) -> str:
    """For a chart's round numbers, which have room for about four characters."""
    if (language := _language()) != "en":
        return format_compact_decimal(number, locale=_locale(language), fraction_digits=2)
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return str(number)


def percentage(percent: float, places: int = 1) -> str:
    locale = _locale(_language())
    pattern = locale.percent_formats[None].pattern.replace("0", f"{0:.{places}f}")
    return format_percent(percent / 100, pattern, locale)


def written_date(day: date, style: str) -> str:
    english, skeleton = _DATE_STYLES[style]
    locale = _locale(language := _language())
    if language == "en":
        return format_date(day, english, locale)
    return format_skeleton(skeleton, day, locale=locale) if skeleton else format_date(day, "full", locale)


def time_away(milliseconds: int) -> str:
    """As "in 3 hours", or for none or fewer, "3 hours ago"."""
    # Babel would put no time at all in the future.
    away = timedelta(milliseconds=milliseconds if milliseconds > 0 else min(milliseconds, -1000))
    return str(format_timedelta(away, threshold=1, add_direction=True, locale=_locale(_language())))


def file_size(size: int) -> str:
    unit, power = next(each for each in _SIZE_UNITS if size >= 10 ** each[1] or each[1] == 3)
    amount = round(size / 10**power, 1 if size < 10 ** (power + 1) else 0)
    return str(format_unit(amount, f"digital-{unit}", "short", locale=_locale(_language())))


def weekday_initial(day: date) -> str:
    return format_date(day, "ccccc", _locale(_language()))


def ordinal(number: int) -> str:
    """The language's own rule chooses the form. Django's `ordinal` follows English's, and can be markup."""
    match _locale(_language()).ordinal_form(number):
        case "one":
            # Translators: a place, for CLDR's ordinal category "one" (French: 1). If unused, copy "other".
            form = pgettext("ordinal: one", "%(number)sst")
        case "two":
            # Translators: a place, for CLDR's ordinal category "two". If unused, copy "other".
            form = pgettext("ordinal: two", "%(number)snd")
        case "few":
            # Translators: a place, for CLDR's ordinal category "few". If unused, copy "other".
            form = pgettext("ordinal: few", "%(number)srd")
        case _:
            # Translators: any place in a race, as 4th. It is the %(place)s of "You came %(place)s of 9".
            form = pgettext("ordinal: other", "%(number)sth")
    return form % {"number": number}


def isolated(name: str) -> str:
    """A name for a sentence in plain text, marked off where the two could reorder each other."""
    is_mixed = get_language_bidi() or any(unicodedata.bidirectional(mark) in ("R", "AL") for mark in name)
    return f"\u2068{name}\u2069" if name and is_mixed else name
