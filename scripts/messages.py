"""`make messages`: brings every catalogue up to date with the source. `--check` only reports faults."""

import argparse
import os
import sys

import django
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from blockfit_site import catalogues, paths
from scripts.extraction import extract


def locale_named(name: str) -> Locale:
    try:
        return Locale.parse(name.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{name} is not a locale such as de, pt_BR or zh_Hans") from None


def update(catalogue: Catalog, template: Catalog, name: str) -> None:
    catalogue.update(template, update_creation_date=False)
    with (paths.CATALOGUES / f"{name}.po").open("wb") as file:
        # Line numbers would change with every edit.
        write_po(file, catalogue, width=110, include_lineno=False, ignore_obsolete=True)


def translation_faults() -> list[str]:
    return [
        f"{path.name}: {message.id!r}: {error}"
        for path in catalogues.files()
        for message, errors in catalogues.read(path).check()
        if not message.fuzzy
        for error in errors
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", type=locale_named, help="languages to add, such as pt_BR")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "blockfit_site.settings"
    django.setup()
    template, faults = extract()
    if not faults and not options.check:
        known = {
            str(locale): Catalog(locale, project="Block Fit", header_comment="", fuzzy=False)
            for locale in options.new
        }
        known |= {path.stem: catalogues.read(path) for path in catalogues.files()}
        for name, catalogue in known.items():
            update(catalogue, template, name)
        print(f"{len(template)} messages. Catalogues: {', '.join(known) or 'none'}.")
    faults += translation_faults()
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
