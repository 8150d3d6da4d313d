"""Keeps each member's result in a group's room in step with its racers.

They are stored after every round, so a room still counts if the lesson ends before it does.
"""

from collections.abc import Iterator

from django.db.models import Sum

from game import clock, models
from game.groups.classes.scoring import Result, room_results
from game.groups.classes.terms import term_for_a_room
from game.together.race.store.progress import up_to_date


def record(race: models.Race) -> None:
    """Call it with the race locked."""
    due = _due(race)
    if not due:
        models.PlayedRoom.objects.filter(race=race).delete()
        return
    room = models.PlayedRoom.objects.filter(race=race).first()
    if room is None:
        group = models.Group.objects.get(rooms=race)
        room = models.PlayedRoom(race=race, group=group, term=term_for_a_room(group), rounds=0)
    if room.rounds != _rounds_ended(race):
        room.rounds, room.ended = _rounds_ended(race), min(race.ends, clock.now())
        room.save(update_fields=None if room._state.adding else ["rounds", "ended"])
    if _stored(race) != due:
        room.results.all().delete()
        models.RoomResult.objects.bulk_create(
            models.RoomResult(room=room, member_id=member_id, **result._asdict())
            for member_id, result in due.items()
        )


def catch_up(group: models.Group) -> None:
    """Ends the rounds whose time ran out with nobody looking. Call it outside any transaction."""
    for race in group.rooms.filter(phase__in=["countdown", "racing"]):
        up_to_date(race)


def problems() -> Iterator[str]:
    """`verify` holds the racers' scores against their logs, and this holds the results against those."""
    for race in models.Race.objects.filter(group__isnull=False).iterator():
        # Read twice, as a round may end meanwhile.
        if _stored(race) != _due(race) and _differs_now(race.pk):
            yield f"race {race.pk}: its group's results are not those of its racers"


def _differs_now(race_id: int) -> bool:
    return any(_stored(race) != _due(race) for race in models.Race.objects.filter(pk=race_id))


def _rounds_ended(race: models.Race) -> int:
    return race.round if race.phase in ("between", "finished") else race.round - 1


def _due(race: models.Race) -> dict[int, Result]:
    """Whoever made no move was absent. A member with two seats, after a merge, has the better."""
    ended = _rounds_ended(race)
    if not ended or not race.starts:
        return {}
    racers = race.racers.filter(removed=False, member__isnull=False).annotate(
        past_score=Sum("past_rounds__score", default=0), past_moves=Sum("past_rounds__placements", default=0)
    )
    scores: dict[int, int] = {}
    for member_id, score, moves, latest_score, latest_moves in racers.values_list(
        "member_id", "past_score", "past_moves", "score", "placements"
    ):
        if ended == race.round:
            score, moves = score + latest_score, moves + latest_moves
        if score or moves:
            scores[member_id] = max(score, scores.get(member_id, 0))
    return room_results(scores)


def _stored(race: models.Race) -> dict[int, Result]:
    rows = models.RoomResult.objects.filter(room_id=race.pk).values_list("member_id", *Result._fields)
    return {member_id: Result(*result) for member_id, *result in rows}
