"""Finds and reads the .po files."""

import gettext
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from django.core.exceptions import ImproperlyConfigured

from blockfit_site import paths

# Enough whole numbers to meet every plural category of every language.
_SAMPLE_COUNTS = (*range(200), 1_000_000, 2_000_000)


def files() -> list[Path]:
    return sorted(paths.CATALOGUES.glob("*.po"))


def read(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        catalogue.locale = Locale.parse(path.stem)
        if not set(form_indexes(catalogue).values()) <= set(range(catalogue.num_plurals)):
            raise ValueError("its Plural-Forms rule chooses a form that it does not have")
    except (PoFileError, UnknownLocaleError, ValueError, ZeroDivisionError) as error:
        raise ImproperlyConfigured(
            f"the catalogue {path} cannot be used ({error}). It must be a .po file named like pt_BR.po."
        ) from error
    return catalogue


def form_indexes(catalogue: Catalog) -> dict[int, int]:
    """Which plural form each of some numbers takes."""
    index_of = gettext.c2py(catalogue.plural_expr)
    return {count: index_of(count) for count in _SAMPLE_COUNTS}


def sources_of(message: Message) -> list[str]:
    """Its English, or the singular and the plural."""
    return [message.id] if isinstance(message.id, str) else list(message.id)


def forms_of(message: Message) -> list[str]:
    return [message.string] if isinstance(message.string, str) else list(message.string or [""])


def is_for_browser(message: Message) -> bool:
    return any(name.endswith(".js") for name, _line in message.locations)
