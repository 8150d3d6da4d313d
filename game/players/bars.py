"""A player whom the site's owner has barred may only play alone. `game/owner/barring.py` sets a bar."""

from django.utils.translation import gettext as _

from game.errors import Declined
from game.store.database import sql


class Barred(Declined):
    status = 403


def why_barred(player_id: int | None) -> str:
    """What to tell them, or "" if they are not."""
    if player_id is None or not sql.fetch("SELECT 1 FROM game_bar WHERE player_id=%s", [player_id]):
        return ""
    return _(
        "The site’s owner has barred you from rankings, races and links. You can still play alone, "
        "and your games are safe."
    )


def refuse_if_barred(player_id: int) -> None:
    """Call it, with the player's lock, before anything that brings them in front of others."""
    if reason := why_barred(player_id):
        raise Barred(reason)
