"""The computer opponents, from the files that the browser reads. They play only in the browser."""

import json
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

_WORDS = {
    "snail": (_("Sleepy Snail"), _("Takes the pieces in order, and misses most spots.")),
    "duck": (_("Dizzy Duck"), _("Takes the pieces in order, and misses many spots.")),
    "rabbit": (_("Hasty Rabbit"), _("Picks its piece, but takes only a quick look.")),
    "crab": (_("Sideways Crab"), _("Likes a snug fit, but never looks ahead.")),
    "hedgehog": (_("Tidy Hedgehog"), _("Thinks about two pieces at once.")),
    "beaver": (_("Busy Beaver"), _("Plans all three pieces, and takes quick points.")),
    "fox": (_("Sly Fox"), _("Saves up lines, but often misses the best spot.")),
    "owl": (_("Night Owl"), _("Saves up lines, and overlooks only some spots.")),
    "octopus": (_("Clever Octopus"), _("Plans big clears, and misses little.")),
    "coach": (_("Robot Coach"), _("The coach at full strength, playing for points.")),
}


@dataclass(frozen=True)
class Opponent:
    id: str
    ratings: dict[str, int]

    @property
    def name(self) -> str:
        return str(_WORDS[self.id][0])

    @property
    def manner(self) -> str:
        """A few words on how it plays."""
        return str(_WORDS[self.id][1])

    @property
    def picture(self) -> SafeString:
        return format_html(
            '<svg class="opponent-picture" viewBox="0 0 64 64" aria-hidden="true">{}</svg>',
            mark_safe("".join(_PICTURES[self.id])),
        )

    def rating_in(self, edition_id: str) -> int:
        """A host's own edition was never measured, and borrows Classic's figure."""
        return self.ratings.get(edition_id, self.ratings["classic"])


def _read(name: str) -> Any:
    return json.loads((settings.OPPONENTS / name).read_bytes())


_ROSTER, _PICTURES = _read("roster.json"), _read("pictures.json")

MATCH_HANDS: int = _ROSTER["hands"]
# Weakest first.
OPPONENTS = {each["id"]: Opponent(each["id"], each["ratings"]) for each in _ROSTER["opponents"]}
