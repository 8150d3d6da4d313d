"""Whether a player has met a run's pieces in another run, which makes it practice."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from game import clock, models
from game.store.database import sql
from game.store.setups import IS_GAME, read_setup
from game.store.summaries import Summary, selecting_summaries

# By `setup`, which has no index, so that the one on seeds is used.
_SELECT = selecting_summaries(
    "CASE WHEN run.setup='' AND NOT run.practice THEN "
    "(SELECT max(other.reach+CAST(other.assisted AND other.started AND NOT run.assisted AS integer)) "
    "FROM game_run AS other "
    "WHERE other.player_id=run.player_id AND other.seed=run.seed AND other.id<>run.id AND other.setup='' "
    "AND (SELECT slug FROM game_edition WHERE revision=other.edition_id)"
    "=(SELECT slug FROM game_edition WHERE revision=run.edition_id)) END",
    "run.setup<>'' AND EXISTS (SELECT 1 FROM game_member WHERE player_id=run.player_id)",
)


def read_with_rehearsals(wanted: Sequence[tuple[int, str]]) -> list[tuple[Summary, int, bool]]:
    """As `read_summaries`. With each fresh run comes the furthest `reach` of any other on its deal.

    With each puzzle comes whether its player is in a group, which spares the others a query at every move.
    """
    return [(Summary(*row[:-2]), row[-2] or 0, row[-1]) for row in sql.with_rows(_SELECT, wanted)]


def was_rehearsed(run: Summary, at: int) -> bool:
    """Whether the run's next placement, made at this time, came after another run had gone further.

    Only what the server knew of this player by then counts, so the order in which late
    moves arrive decides nothing. A browser says for itself what it has seen.
    """
    # A time that has yet to come is from before the clock was set back.
    unknown = (at + 1, clock.now())
    return _further_runs(run).exclude(heard__range=unknown).exclude(player__merged__range=unknown).exists()


def _further_runs(run: Summary) -> QuerySet[models.Run]:
    others = models.Run.objects.filter(player_id=run.player_id).exclude(pk=run.id)
    if run.setup_id:
        if (setup := read_setup(run.setup)) and setup.is_dealt:
            others = others.filter(seed=run.seed)
        # Even a hint counts, as it gives the answer away.
        return others.filter(Q(started=True) | Q(assisted=True), setup_id=run.setup_id)
    # Help shows the next move, so with it a run that has come only as far counts too.
    is_further = Q(reach__gt=run.reach)
    if run.started and not run.assisted:
        is_further |= Q(reach=run.reach, assisted=True)
    return others.filter(IS_GAME, is_further, seed=run.seed, edition__slug=run.slug)
