"""The opponents of one edition, with how the player stands against them."""

from game.matches.opponents.roster import MATCH_HANDS, OPPONENTS
from game.pages.panels import about
from game.rules.deal import HAND_SIZE
from game.rules.edition import Edition
from game.skill.rating.standing import standing_in
from game.store.editions import DEFAULT_EDITION, find_edition
from game.store.players import PlayerRef


def page(player: PlayerRef | None, edition: Edition) -> dict[str, object]:
    """No match can start in a retired edition, so the default stands in for it."""
    edition = find_edition(edition.id) or find_edition(DEFAULT_EDITION) or edition
    return about(edition) | {
        "standing": standing_in(player.id if player else None, edition.id),
        "opponents": [(opponent, opponent.rating_in(edition.id)) for opponent in OPPONENTS.values()],
        "is_measured": all(edition.id in opponent.ratings for opponent in OPPONENTS.values()),
        "moves": MATCH_HANDS * HAND_SIZE,
    }
