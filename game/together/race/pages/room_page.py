"""What a race's page shows."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game import models
from game.matches.opponents.roster import OPPONENTS
from game.pages.edition_words import title_of
from game.store.editions import edition_at, offered_editions
from game.store.players import PlayerRef
from game.together.race.options import HOSTED_OPTIONS, Options, allowed_numbers
from game.together.race.pages import player_lists
from game.together.race.pages.once_per_room import once_per_room
from game.together.race.pages.place import own_place
from game.together.race.pages.role import Role, role_of
from game.together.race.pages.team_table import team_table, winning_team
from game.together.race.rules.teams import TEAMS
from game.together.race.store.naming import suggested_name
from game.together.race.store.room import Room
from game.together.race.team_marks import team_label

_ROLE_PARTS = ("phase", "actions", "rules", "computers")


def _limits() -> dict[str, dict[str, int]]:
    return {name: {"fewest": allowed[0], "most": allowed[-1]} for name, allowed in allowed_numbers().items()}


def room_parts(room: Room, viewer: PlayerRef | None) -> dict[str, str]:
    """Called for each viewer at each update, so it makes no queries while a round is on."""
    role, own = role_of(room, viewer), room.entrant_for(viewer)
    context: dict[str, Any] = {"place": own_place(room, viewer)}
    if own and own.run_id and room.phase in ("between", "finished"):
        context["late_points"] = max(_scores_of_runs(room).get(own.run_id, 0) - own.round_score, 0)
    if own and player_lists.has_name_card(room, viewer):
        context["own_name"] = own.label
    return _parts_for_role(room, role) | {
        "place": render_to_string("race/live/place.html", context),
        "teams": team_table(room, own.team if own else 0, role.sees_results),
        "racers": player_lists.racers(room, viewer),
    }


@once_per_room
def _scores_of_runs(room: Room) -> dict[int, int]:
    """With any moves that came after the end."""
    runs = models.Run.objects.filter(pk__in=[entrant.run_id for entrant in room.playing])
    return dict(runs.values_list("pk", "score"))


@once_per_room
def _parts_for_role(room: Room, role: Role) -> dict[str, str]:
    context = {
        "room": room,
        "race": room.row,
        "phase": room.phase,
        "role": role,
        "game": title_of(edition_at(room.row.edition_id).rules),
        "team_counts": TEAMS,
        "winning_team": winning_team(room) if room.phase == "finished" else "",
        "winners": [entrant for place, entrant in room.table if place == 1],
    }
    names = (*_ROLE_PARTS, "lock", "removed", "team_counts") if role.is_host else _ROLE_PARTS
    parts: dict[str, str] = {name: render_to_string(f"race/live/{name}.html", context) for name in names}
    parts |= {
        "boards": player_lists.leading_boards(room) if role.sees_results else "",
        "sections": " ".join(_sections(room, role)),
    }
    return parts | {"players": player_lists.roster(room)} if role.is_host else parts


def _sections(room: Room, role: Role) -> list[str]:
    """Which of the page's fixed sections are on show. They hold fields and dialogs, so are never redrawn."""
    is_over, takes_players = room.phase == "finished", room.next_round is not None
    # A group's call needs no link.
    is_quick = not room.race.host_id and not room.row.group_id
    invites = role.is_host or (role.has_seat and is_quick and room.phase == "lobby")
    adds_computer = role.may_start and room.takes_computer
    shown = {
        "host": role.is_host,
        "seat": role.has_seat,
        "name": role.may_type_name,
        "invitation": invites and not is_over,
        "unfinished": not is_over,
        "pause": role.is_host and room.phase == "racing" and not room.is_held,
        "go-on": role.is_host and room.is_held,
        "end-round": room.phase == "racing" and takes_players,
        "end": not is_over and room.phase != "lobby",
        "close": room.phase == "lobby",
        "results": room.phase in ("between", "finished") and not room.race.cancelled,
        "roster": bool(room.everyone) and not is_over,
        "computers": room.phase == "lobby" and (bool(room.computers) or adds_computer),
        "add-computer": adds_computer,
    }
    seated = {computer.opponent for computer in room.computers}
    shown |= {f"free-{each}": adds_computer and each not in seated for each in OPPONENTS}
    shown |= {f"team-{number}": role.is_host for number in range(1, room.race.teams + 1)}
    return [name for name, is_shown in shown.items() if is_shown]


def race_page(room: Room, player: PlayerRef | None) -> dict[str, Any]:
    """Beside what the feed gives it."""
    will_play = room.entrant_for(player) is not None and room.phase != "finished"
    # Translators: %(game)s is an edition's name, such as Classic.
    untitled = _("%(game)s race") % {"game": title_of(edition_at(room.row.edition_id).rules)}
    return {
        "title": room.race.title or untitled,
        "untitled": untitled,
        "team_labels": [(number, team_label(number)) for number in range(1, TEAMS[-1] + 1)],
        "name": suggested_name(room, player),
        "opponents": OPPONENTS.values(),
        "race": room.row,
        "group": room.members and room.members.group,
        "code": room.race.code if room.is_open else "",
        "is_host": room.is_host(player),
        "may_start": room.may_start(player),
        # Otherwise a whole class would fetch them as the countdown ends.
        "prefetched": settings.RACE_STATIC_NAMES if will_play else [],
        "limits": _limits(),
    }


def live_form(typed: Mapping[str, Any]) -> dict[str, Any]:
    """For `race/live_form.html`. A number that was not typed is the usual one."""
    quick, hosted = asdict(Options()), asdict(HOSTED_OPTIONS)
    usual = {
        name: [min(options[name], allowed[-1]) for options in (quick, hosted)]
        for name, allowed in allowed_numbers().items()
    }
    is_hosted = typed.get("hosted") == "on"
    return {
        "editions": [edition.rules for edition in offered_editions()],
        "limits": _limits(),
        "usual_numbers": usual,
        "typed": {name: numbers[is_hosted] for name, numbers in usual.items()} | dict(typed),
    }


def listed_race(room: Room, player: PlayerRef | None) -> dict[str, Any]:
    own = None if room.hides_results_from(player) else room.entrant_for(player)
    return {
        "room": room,
        "game": title_of(edition_at(room.row.edition_id).rules),
        "is_host": room.is_host(player),
        "place": next((place for place, entrant in room.table if entrant is own), 0),
        "racers": len(room.table),
    }
