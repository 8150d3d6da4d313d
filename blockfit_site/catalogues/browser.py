"""A language's JavaScript messages, in the files that `lib/text/gettext.js` reads.

A page takes at first only those in its own bundle, and each lazy bundle's just before that bundle.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath
from string import ascii_lowercase, digits

from babel import Locale
from babel.messages import Catalog, Message

from blockfit_site import bundles, paths
from blockfit_site.catalogues.calls import javascript_calls
from blockfit_site.catalogues.po_files import form_indexes, forms_of, is_for_browser, sources_of

SCRIPT_FOLDER = "lib/text/catalogues/"
_KEY_LENGTH = 5


@cache
def sources() -> dict[str, str]:
    """Of every bundle. One may have been moved since the last build, as under `make dev`."""
    names = sorted({name for module in bundles.manifest().modules for name in module.sources})
    return {name: path.read_text("utf-8") for name in names if (path := paths.STATIC / name).exists()}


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

    entries = [
        (sources_of(each)[0], key_of(each), _forms(each, indexes) if each.pluralizable else each.string)
        for each in messages
    ]
    stem = SCRIPT_FOLDER + language
    made = {
        f"{stem}.js": _script({"language": language, "messages": {key: text for _, key, text in entries}})
    }
    used = {
        name: {key: text for source, key, text in entries if source in english}
        for name, english in _english_by_bundle().items()
    }
    for page, first in used.items():
        if "." in page:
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


@cache
def _english_by_bundle() -> dict[str, set[str | None]]:
    """For each bundle that a page asks for, the messages in its sources and in those of its imports."""
    calls = {name: list(javascript_calls(text)) for name, text in sources().items()}
    modules = {each.name: each for each in bundles.manifest().modules if each.name.startswith("entries/")}
    return {
        PurePosixPath(name).stem: {
            text
            for needed in (name, *module.imports)
            for source in modules[needed].sources
            for call in calls.get(source, ())
            for text in call.arguments
        }
        for name, module in modules.items()
        if ".shared." not in name
    }


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _script(catalogue: object) -> bytes:
    return f"globalThis.blockfitCatalogue={_json(catalogue)};\n".encode()
