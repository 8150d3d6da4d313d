"""What a group's room is called."""

from django.utils.translation import gettext as _

from game import models
from game.pages.edition_words import title_of
from game.store.editions import edition_at


def room_title(race: models.Race) -> str:
    return race.title or _("%(game)s race") % {"game": title_of(edition_at(race.edition_id).rules)}
