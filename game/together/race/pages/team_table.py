"""A room's teams, as its page and its screen show them."""

from django.template.loader import render_to_string

from game.together.race.pages.once_per_room import once_per_room
from game.together.race.store.room import Room
from game.together.race.team_marks import team_label


@once_per_room
def team_table(room: Room, own_team: int, sees_results: bool) -> str:
    """Sizes until there are scores. During a round the teams keep their order, for the eye to follow."""
    if not room.race.teams or room.race.cancelled:
        return ""
    has_begun = room.phase != "lobby" and (room.phase, room.race.round) != ("countdown", 1)
    has_scores = has_begun and sees_results
    is_ranked = has_scores and room.phase in ("between", "finished")
    placed = room.team_table if is_ranked else sorted(room.team_table, key=lambda row: row[1].number)
    context = {
        "teams": [(place, team, team_label(team.number)) for place, team in placed],
        "own_team": own_team,
        "has_scores": has_scores,
    }
    return render_to_string("race/live/teams.html", context) if placed else ""


def winning_team(room: Room) -> str:
    """Nothing if teams share first place."""
    first = [team for place, team in room.team_table if place == 1]
    return team_label(first[0].number) if len(first) == 1 else ""
