"""Turns each language's .po file into what Django and the browser read, with no gettext program."""

import gettext
import io
import json
import tempfile
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language, to_locale

from blockfit_site import paths

# Enough whole numbers to meet every plural category of every language.
_SAMPLE_COUNTS = (*range(200), 1_000_000)


def files() -> list[Path]:
    return sorted(paths.CATALOGUES.glob("*.po"))


def read(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        catalogue.locale = Locale.parse(path.stem)
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise ImproperlyConfigured(
            f"the catalogue {path} cannot be used ({error}). It must be a .po file named like pt_BR.po."
        ) from error
    return catalogue


@cache
def _by_language() -> dict[str, Catalog]:
    return {to_language(path.stem): read(path) for path in files()}


def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def languages() -> list[tuple[str, str]]:
    """Each language's code, and its name in itself."""
    return [("en", "English"), *((code, _locale(code).display_name or code) for code in _by_language())]


def right_to_left() -> list[str]:
    return [code.partition("-")[0] for code in _by_language() if _locale(code).text_direction == "rtl"]


def compile_into(folder: Path) -> None:
    for language, catalogue in _by_language().items():
        write_mo(compiled := io.BytesIO(), catalogue)
        target = folder / to_locale(language) / "LC_MESSAGES" / "django.mo"
        if target.exists() and target.read_bytes() == compiled.getvalue():
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be reading it.
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as draft:
            draft.write(compiled.getvalue())
        Path(draft.name).replace(target)


def script_names() -> dict[str, str]:
    """The static file that holds each language's JavaScript messages."""
    return {language: f"text/catalogues/{language}.js" for language in _by_language()}


def scripts() -> dict[str, bytes]:
    return {name: _script(language) for language, name in script_names().items()}


def _script(language: str) -> bytes:
    catalogue = _by_language()[language]
    # A catalogue numbers its plural forms, while a browser names them.
    index_of, category_of = gettext.c2py(catalogue.plural_expr), _locale(language).plural_form
    indexes = {category_of(count): index_of(count) for count in reversed(_SAMPLE_COUNTS)}
    messages: dict[str, object] = {}
    for message in filter(_is_for_browser, catalogue):
        prefix = f"{message.context}\x04" if message.context else ""
        if message.pluralizable and message.string:
            forms = {category: message.string[index] for category, index in indexes.items()}
            if all(forms.values()):
                messages[prefix + message.id[0]] = forms
        elif message.string:
            messages[f"{prefix}{message.id}"] = message.string
    data = json.dumps({"language": language, "messages": messages}, ensure_ascii=False)
    return f"globalThis.blockfitCatalogue = {data};\n".encode()


def _is_for_browser(message: Message) -> bool:
    return not message.fuzzy and any(name.endswith(".js") for name, _ in message.locations)
