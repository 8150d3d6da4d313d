"""A room's title, which is checked like a name."""

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.formats import counted, plural_lazy
from game.players.names import plain_line
from game.players.refused_words import holds, is_refused
from game.together.race.options import TITLE_LENGTH


def checked_title(typed: str) -> str:
    """It may be empty. Raises Declined."""
    title = plain_line(typed)
    if len(title) > TITLE_LENGTH:
        advice = plural_lazy(
            "A title can have up to %(count)s character.", "A title can have up to %(count)s characters."
        )
        raise Declined(counted(advice, TITLE_LENGTH))
    if is_refused(title):
        raise Declined(_("That title is not allowed on this site. Choose another."))
    return title


def clear_titles_holding(word: str) -> None:
    """For a word that the site's owner has just refused. A class's terms are titled like rooms."""
    for table in (models.Race.objects, models.Term.objects):
        titles = table.exclude(title="").values_list("title", flat=True).distinct()
        for title in [each for each in titles if holds(each, word)]:
            table.filter(title=title).update(title="")
