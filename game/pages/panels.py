"""The edition that a panel is about."""

from game.pages.edition_words import has_other_rules, shown_rules
from game.play.opening import dealt_runs_of, runs_of
from game.rules.edition import Edition
from game.store.editions import DEFAULT_EDITION, edition_at, find_edition, offered_editions
from game.store.players import PlayerRef


def edition_in_view(player: PlayerRef | None, slug: str) -> Edition | None:
    """The one named, else the current run's. The player's runs keep a retired edition known."""
    if not slug.isprintable():
        return None
    slug = slug or dealt_runs_of(player).values_list("edition__slug", flat=True).first() or DEFAULT_EDITION
    if edition := find_edition(slug):
        return edition
    revision = runs_of(player).filter(edition__slug=slug).values_list("edition_id", flat=True).first()
    return edition_at(revision) if revision else None


def about(edition: Edition) -> dict[str, object]:
    """The context of a panel that is about one edition, with tabs for the others."""
    return {
        "edition": shown_rules(edition),
        "has_other_rules": has_other_rules(edition),
        "has_combos": edition.rules.streak_cap > 1,
        "slug": edition.id,
        "editions": [other.rules for other in offered_editions()],
    }
