"""A room's table as a file."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from game.together.race.store.lookup import find_race
from game.together.race.store.room import Room, read_room
from game.together.race.team_marks import team_name
from game.together.race.views.outsiders import closed_to_outsiders
from game.views.cookie import player_of
from game.views.errors import error_page, found
from game.views.spreadsheet import Row, spreadsheet


@require_safe
@closed_to_outsiders
def download(request: HttpRequest, token: str, suffix: str = "csv") -> HttpResponse:
    room = read_room(found(find_race(token)))
    if not room.may_start(player_of(request)) or room.hides_results_from(player_of(request)):
        advice = _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        return error_page(request, 403, _("These results are not yours to download"), advice)
    made = datetime.fromtimestamp(room.row.created / 1000, timezone.get_current_timezone())
    named = slugify(room.race.title, allow_unicode=True) or "race"
    return spreadsheet(f"blockfit-{named}-{made:%Y-%m-%d-%H%M}", suffix, _heading(room), _rows(room))


def _heading(room: Room) -> list[str]:
    rounds = [_("Round %(number)s") % {"number": number} for number in range(1, room.race.round + 1)]
    teams = [_("Team"), _("Team’s place"), _("Team’s score")] if room.race.teams else []
    title = [pgettext("of a room", "Title")] if room.race.title else []
    return [pgettext("in a ranking", "Place"), _("Name"), *rounds, _("Total"), *teams, *title]


def _rows(room: Room) -> list[Row]:
    rows: list[Row] = []
    teams: dict[int, Row] = {
        team.number: [team_name(team.number), place, team.score] for place, team in room.team_table
    }
    title = [room.race.title] if room.race.title else []
    for place, entrant in room.table:
        earlier = [entrant.past_scores.get(number, "") for number in range(1, room.race.round)]
        team = teams.get(entrant.team, [""] * 3) if room.race.teams else []
        name = _("%(name)s (computer)") % {"name": entrant.label} if entrant.opponent else entrant.label
        rows.append([place, name, *earlier, entrant.round_score, entrant.score, *team, *title])
    return rows
