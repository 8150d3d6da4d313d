"""`make messages`: brings every catalogue up to date with the source. `--check` only reports faults."""

import argparse
import gc
import os
import sys
from pathlib import Path

import django
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from blockfit_site import catalogues, paths
from blockfit_site.catalogues.browser import key_of
from blockfit_site.catalogues.faults import judged
from blockfit_site.catalogues.po_files import is_for_browser, sources_of
from scripts.extraction import extract


def locale_named(name: str) -> Locale:
    try:
        return Locale.parse(name.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{name} is not a locale such as de, pt_BR or zh_Hans") from None


def update(path: Path, template: Catalog) -> None:
    """Starts the catalogue if there is none."""
    if path.exists():
        catalogue = catalogues.read(path)
    else:
        catalogue = Catalog(path.stem, project="Block Fit", header_comment="", fuzzy=False)
    catalogue.update(template, update_creation_date=False)
    with path.open("wb") as file:
        # Line numbers would change with every edit.
        write_po(file, catalogue, width=110, include_lineno=False, ignore_obsolete=True)


def _by_identity(catalogue: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(each.context, *sources_of(each)): each for each in catalogue if each.id}


def catalogue_faults(path: Path, template: Catalog) -> list[str]:
    catalogue = catalogues.read(path)
    held, wanted = _by_identity(catalogue), _by_identity(template)
    found = [(message, fault) for message, fault in judged(catalogue) if fault]
    for identity, message in (held | wanted).items():
        if identity not in held:
            found.append((message, "it is missing; run `make messages`"))
        elif identity not in wanted:
            found.append((message, "it is stale; run `make messages`"))
        elif is_for_browser(message) != is_for_browser(held[identity]):
            found.append((message, "its #: lines are stale; run `make messages`"))
    return [f"{path.name}: {sources_of(message)[0]!r}: {fault}" for message, fault in found]


def key_clashes(template: Catalog) -> list[str]:
    first: dict[str, Message] = {}
    return [
        f"{message.id!r} has the same key in browsers as {other.id!r}; give one of them a context"
        for message in filter(is_for_browser, template)
        if (other := first.setdefault(key_of(message), message)) is not message
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", type=locale_named, help="only these languages, such as pt_BR")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    gc.disable()  # It would keep looking through the catalogues, and find nothing to free.
    os.environ["DJANGO_SETTINGS_MODULE"] = "blockfit_site.settings"
    django.setup()
    template, faults = extract()
    faults += key_clashes(template)
    chosen = [paths.CATALOGUES / f"{locale}.po" for locale in options.only] or catalogues.files()
    if options.check:
        for path in chosen:
            faults += catalogue_faults(path, template) if path.exists() else [f"There is no {path.name}."]
    elif not faults:
        for path in chosen:
            update(path, template)
        print(f"{len(template)} messages. Catalogues: {', '.join(path.stem for path in chosen) or 'none'}.")
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
