"""Compiles a .po file once. As with Python's own files, the result is kept in `__pycache__` beside it."""

import hashlib
import io
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import babel
import msgspec
from babel.messages.mofile import write_mo
from django.utils.translation import to_language

from blockfit_site import bundles, environment
from blockfit_site.catalogues import browser, faults, po_files


class Compiled(msgspec.Struct, frozen=True):
    made_from: str
    """The hash of all that it depends on."""
    name: str
    is_right_to_left: bool
    mo: bytes
    scripts: dict[str, bytes]


def compiled(path: Path) -> Compiled:
    made_from = hashlib.sha256(_all_else() + path.read_bytes()).hexdigest()
    # The data folder serves a copy that is installed where it cannot write.
    folders = (path.parent / "__pycache__", environment.data_folder() / "locale")
    places = [folder / f"{path.stem}.msgpack" for folder in folders]
    for place in places:
        with suppress(OSError, msgspec.DecodeError):
            kept = msgspec.msgpack.decode(place.read_bytes(), type=Compiled)
            if kept.made_from == made_from:
                return kept
    made = _compile(path, made_from)
    for place in places:
        with suppress(OSError):
            write_whole(place, msgspec.msgpack.encode(made))
            break
    return made


def write_whole(target: Path, content: bytes) -> None:
    """Another process may be reading it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(target)


@cache
def _all_else() -> bytes:
    compiler = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    inputs = (babel.__version__, compiler, bundles.manifest(), browser.sources())
    return hashlib.sha256(msgspec.msgpack.encode(inputs)).digest()


def _compile(path: Path, made_from: str) -> Compiled:
    catalogue, locale = po_files.read(path), babel.Locale.parse(path.stem)
    for message, fault in list(faults.judged(catalogue)):
        if fault:
            catalogue.delete(message.id, message.context)
    # A header that is marked fuzzy still gives the plural rule.
    catalogue.fuzzy = False
    write_mo(mo := io.BytesIO(), catalogue)
    name = locale.display_name or path.stem
    scripts = browser.scripts(to_language(path.stem), catalogue)
    return Compiled(
        made_from, name[0].upper() + name[1:], locale.text_direction == "rtl", mo.getvalue(), scripts
    )
