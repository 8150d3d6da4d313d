"""A language's JavaScript messages, in the files that `lib/text/gettext.js` reads.

A page takes at first only those in its own bundle, and each lazy bundle's just before that bundle.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_lowercase, digits

from babel import Locale
from babel.messages import Catalog, Message

from blockfit_site import paths
from blockfit_site.catalogues.po_files import form_indexes, forms_of, is_for_browser, sources_of

SCRIPT_FOLDER = "lib/text/catalogues/"
_NOT_PAGES = ("service-worker", "theme")
_KEY_LENGTH = 5
_STATIC_IMPORT = re.compile(r'(?:from|import)\s*"\./([^"]+)"')


@cache
def bundles() -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(paths.BUILT.glob("entries/*.js"))}


def key_of(message: Message) -> str:
    """A short hash (FNV-1a), as the English would be a third of each file. `gettext.js` has the same."""
    text = (f"{message.context}\x04" if message.context else "") + sources_of(message)[0]
    hashed = 0x811C9DC5
    for character in text:
        hashed = (hashed ^ ord(character)) * 0x01000193 % 2**32
    return "".join((digits + ascii_lowercase)[hashed // 36**place % 36] for place in range(_KEY_LENGTH))[::-1]


def scripts(language: str, catalogue: Catalog) -> dict[str, bytes]:
    """By static name: a script for each page's bundle, JSON for each lazy one, and a script of them all."""
    messages = [message for message in catalogue if message.id and is_for_browser(message)]
    # A catalogue numbers its plural forms, while a browser names them.
    category_of = Locale.parse(language, sep="-").plural_form
    indexes = {category_of(count): index for count, index in reversed(form_indexes(catalogue).items())}

    def table(some: Iterable[Message]) -> dict[str, object]:
        return {key_of(each): _forms(each, indexes) if each.pluralizable else each.string for each in some}

    stem = SCRIPT_FOLDER + language
    made = {f"{stem}.js": _script({"language": language, "messages": table(messages)})}
    used = {
        name.removesuffix(".js"): table(each for each in messages if _is_used_by(name, each))
        for name in bundles()
        if ".shared." not in name
    }
    for page, first in used.items():
        if "." in page or page in _NOT_PAGES:
            continue
        lazy = {
            name: {key: value for key, value in some.items() if key not in first}
            for name, some in used.items()
            if name.startswith(f"{page}.")
        }
        parts = [name for name in lazy if lazy[name]]
        made[f"{stem}.{page}.js"] = _script({"language": language, "parts": parts, "messages": first})
        made |= {f"{stem}.{name}.json": _json(lazy[name]).encode() for name in parts}
    return made


def _forms(message: Message, indexes: Mapping[str, int]) -> dict[str, str]:
    """Without those that are the same as "other", which stands in for them."""
    forms = {category: forms_of(message)[index] for category, index in indexes.items()}
    other = forms.get("other", forms_of(message)[-1])
    return {category: form for category, form in forms.items() if form != other} | {"other": other}


def _is_used_by(bundle: str, message: Message) -> bool:
    english = sources_of(message)[0]
    # The bundler may respell such a string, which then cannot be looked for.
    is_respelt = not english.isprintable() or '"' in english or "\\" in english
    return is_respelt or any(_holds(name, english) for name in _with_imports(bundle))


@cache
def _holds(bundle: str, english: str) -> bool:
    return f'"{english}"' in bundles()[bundle]


@cache
def _with_imports(bundle: str) -> list[str]:
    found = [bundle]
    for name in found:
        found += sorted(set(_STATIC_IMPORT.findall(bundles()[name])) - set(found))
    return found


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _script(catalogue: object) -> bytes:
    return f"globalThis.blockfitCatalogue={_json(catalogue)};\n".encode()
