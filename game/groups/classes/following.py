"""A group's rooms follow its roster. Each of these is called with the group's lock."""

from collections.abc import Iterator, Sequence

from django.db.models import F, QuerySet

from game import models
from game.groups.classes import results
from game.together.race.store.locks import locked_race
from game.together.race.store.seats import NOT_YET_PLAYED, keep_best


def take_out(member: models.Member) -> None:
    """They leave the ranking of a room that is still open. In any other, only their name goes."""
    for race in _locked(_unfinished(member).filter(racers__member=member)):
        seats = race.racers.filter(member=member)
        seats.filter(NOT_YET_PLAYED).delete()
        seats.update(player=None, over=True, removed=True if race.code else F("removed"))
        results.record(race)
    if member.is_leader:
        _set_host(member.group_id, None)


def give_seats(member: models.Member) -> None:
    """A place that has moved to another player takes its seats along, with their points but no game."""
    if member.player_id is None:
        return
    held = models.Racer.objects.filter(member=member, player__isnull=False)
    for race in _locked(_unfinished(member).filter(racers__in=held.exclude(player_id=member.player_id))):
        for seat in held.filter(race=race).exclude(player_id=member.player_id):
            _part_from_game(race, seat)
        keep_best(held.filter(race=race), member.player_id)
    follow_leader(member)


def follow_leader(member: models.Member) -> None:
    """A class's leader hosts all of its rooms, past ones too, for their results and rematches."""
    if member.is_leader and member.group.is_class:
        _set_host(member.group_id, member.player_id)


def merge(kept: models.Member, dropped: models.Member) -> None:
    """Where both played, the better result is theirs, and the places below it move up."""
    rooms = models.Race.objects.filter(group_id=kept.group_id)
    shared = list(_locked(rooms.filter(racers__member=kept).filter(racers__member=dropped)))
    models.Racer.objects.filter(member=dropped).update(member=kept)
    for race in shared:
        results.record(race)
    models.RoomResult.objects.filter(member=dropped).update(member=kept)


def follow_removals(player_ids: Sequence[int]) -> None:
    """After a restore has removed these players from a room again."""
    rooms = models.Race.objects.filter(
        group__isnull=False, racers__player__in=player_ids, racers__removed=True
    )
    for race in _locked(rooms):
        results.record(race)


def _part_from_game(race: models.Race, seat: models.Racer) -> None:
    """The game on the former device becomes an earlier try, and the new one starts afresh."""
    seat.was_moved, seat.is_ready = True, False
    is_solved_puzzle = bool(race.puzzles) and seat.over
    if race.phase == "racing" and seat.run_id and not is_solved_puzzle:
        if not race.puzzles:
            seat.earlier_tries.create(
                round=race.round,
                number=seat.tries,
                run_id=seat.run_id,
                score=seat.try_score,
                placements=seat.placements,
            )
            seat.tries += 1
            seat.score = max(seat.score, seat.try_score)  # A pause may be holding its last moves.
        seat.run, seat.try_score, seat.placements, seat.moved, seat.board, seat.over = (
            None,
            0,
            0,
            0,
            "",
            False,
        )
    seat.save()


def _set_host(group_id: int, player_id: int | None) -> None:
    rooms = models.Race.objects.filter(group_id=group_id, group__is_class=True).exclude(host_id=player_id)
    for race in _locked(rooms.exclude(phase="finished")):
        if player_id is None:
            rooms.filter(pk=race.pk).update(locked=False)  # Nobody could unlock it.
    rooms.update(host_id=player_id)


def _unfinished(member: models.Member) -> QuerySet[models.Race]:
    return models.Race.objects.filter(group_id=member.group_id).exclude(phase="finished")


def _locked(rooms: QuerySet[models.Race]) -> Iterator[models.Race]:
    return map(locked_race, rooms.order_by("pk").distinct())
