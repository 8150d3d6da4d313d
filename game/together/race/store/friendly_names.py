"""The names that a room gives out in place of typed ones."""

import secrets
from collections import Counter
from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

from game.players.refused_words import holds, listed_words

_ANIMALS = [
    pgettext_lazy("a player's name", "Alpaca"),
    pgettext_lazy("a player's name", "Antelope"),
    pgettext_lazy("a player's name", "Badger"),
    pgettext_lazy("a player's name", "Bear"),
    pgettext_lazy("a player's name", "Bee"),
    pgettext_lazy("a player's name", "Bison"),
    pgettext_lazy("a player's name", "Butterfly"),
    pgettext_lazy("a player's name", "Cheetah"),
    pgettext_lazy("a player's name", "Crane"),
    pgettext_lazy("a player's name", "Dolphin"),
    pgettext_lazy("a player's name", "Dove"),
    pgettext_lazy("a player's name", "Dragonfly"),
    pgettext_lazy("a player's name", "Eagle"),
    pgettext_lazy("a player's name", "Falcon"),
    pgettext_lazy("a player's name", "Firefly"),
    pgettext_lazy("a player's name", "Flamingo"),
    pgettext_lazy("a player's name", "Fox"),
    pgettext_lazy("a player's name", "Gazelle"),
    pgettext_lazy("a player's name", "Gecko"),
    pgettext_lazy("a player's name", "Giraffe"),
    pgettext_lazy("a player's name", "Hedgehog"),
    pgettext_lazy("a player's name", "Heron"),
    pgettext_lazy("a player's name", "Hummingbird"),
    pgettext_lazy("a player's name", "Jaguar"),
    pgettext_lazy("a player's name", "Kangaroo"),
    pgettext_lazy("a player's name", "Koala"),
    pgettext_lazy("a player's name", "Lemur"),
    pgettext_lazy("a player's name", "Leopard"),
    pgettext_lazy("a player's name", "Lion"),
    pgettext_lazy("a player's name", "Lynx"),
    pgettext_lazy("a player's name", "Meerkat"),
    pgettext_lazy("a player's name", "Octopus"),
    pgettext_lazy("a player's name", "Otter"),
    pgettext_lazy("a player's name", "Owl"),
    pgettext_lazy("a player's name", "Panda"),
    pgettext_lazy("a player's name", "Panther"),
    pgettext_lazy("a player's name", "Pelican"),
    pgettext_lazy("a player's name", "Penguin"),
    pgettext_lazy("a player's name", "Puffin"),
    pgettext_lazy("a player's name", "Puma"),
    pgettext_lazy("a player's name", "Rabbit"),
    pgettext_lazy("a player's name", "Raccoon"),
    pgettext_lazy("a player's name", "Reindeer"),
    pgettext_lazy("a player's name", "Seahorse"),
    pgettext_lazy("a player's name", "Squirrel"),
    pgettext_lazy("a player's name", "Swan"),
    pgettext_lazy("a player's name", "Tiger"),
    pgettext_lazy("a player's name", "Toucan"),
    pgettext_lazy("a player's name", "Wolf"),
    pgettext_lazy("a player's name", "Zebra"),
]


def friendly_name(taken: Iterable[str]) -> str:
    """One of the least used, in the active language. Everyone in the room then sees that same word.

    It is empty if the site's owner refuses them all.
    """
    uses, refused = Counter(taken), listed_words()
    names = sorted(map(str, _ANIMALS), key=lambda name: (uses[name], secrets.randbelow(2**32)))
    return next((name for name in names if not any(holds(name, word) for word in refused)), "")
