"""Made-up translations of every message: bracketed, 40% longer, and with no plain Latin letter."""

import math
import re
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import write_po

from scripts.extraction import extract

# Each poses as a language whose dates have no Latin letters either.
ACCENTED, RIGHT_TO_LEFT = "el", "ar"
_ALPHABETS = {
    ACCENTED: "áƀçđéƒĝĥíĵķĺḿñóƥɋŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹḾÑÓƤɊŔŠŢÚṼŴẊÝŽ",
    RIGHT_TO_LEFT: "ابتدةفغهيجكلمنوثقرسطذخشحىز" * 2,
}
_KEPT = re.compile(r"(%\(\w+\)s|%%|<[^>]*>|&\w+;)")
GROWTH = 1.4


def pseudo(message, language=ACCENTED):
    """It grows by doubled letters, so that its words are longer too. Values and markup stay."""
    parts = _KEPT.split(message)
    own = "".join(parts[::2])
    letters = sum(mark in ascii_letters for mark in own)
    extra = max(0, math.ceil(len(own) * GROWTH) - len(own) - len("[]"))
    disguise, seen = dict(zip(ascii_letters, _ALPHABETS[language], strict=True)), 0

    def grow(letter):
        nonlocal seen
        seen += 1
        return disguise[letter[0]] * (1 + seen * extra // letters - (seen - 1) * extra // letters)

    parts[::2] = [re.sub("[A-Za-z]", grow, part) for part in parts[::2]]
    return f"[{''.join(parts)}]"


def write_pseudo_catalogues(folder):
    """They take the place of any real ones, so `folder` belongs to a copy of the source."""
    folder.mkdir(exist_ok=True)
    for shipped in folder.glob("*.po"):
        shipped.unlink()
    source, _ = extract()
    for language in _ALPHABETS:
        catalogue = Catalog(locale=language, fuzzy=False)
        for message in filter(lambda message: message.id, source):
            if message.pluralizable:
                forms = [message.id[index > 0] for index in range(catalogue.num_plurals)]
                string = tuple(pseudo(form, language) for form in forms)
            else:
                string = pseudo(message.id, language)
            catalogue.add(message.id, string, message.locations, context=message.context)
        with (folder / f"{language}.po").open("wb") as file:
            write_po(file, catalogue)
