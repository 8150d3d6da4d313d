from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.play.opening import find_run
from game.skill.rating.standing import standing_in
from game.store.editions import edition_at
from game.views.cookie import player_of
from game.views.errors import found


@require_safe
@never_cache
def match_rating(request: HttpRequest, run: UUID) -> JsonResponse:
    """For a match's ending. There is none to find until the server holds the last move."""
    row = found(find_run(player_of(request), run))
    standing = standing_in(row.player_id, edition_at(row.revision).id)
    before, after, is_counted = found(standing.change_by(row.uuid) if row.over else None)
    change = after - before if after and before else 0
    figures = {"before": before, "after": after, "change": change, "counted": is_counted}
    return JsonResponse(figures | {"next": standing.next_opponent.id})
