"""The rows of a room's computers. Whatever writes here needs the race locked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from game import models
from game.together.race.computers.games import BadGame, Step, first_moves, move_times, steps_of
from game.together.race.rules.race import Race

MOST_COMPUTERS = 7


@dataclass
class Computer:
    """One at a moment. It holds nothing of the moves still to come."""

    id: int
    opponent: str
    has_seat: bool
    """For the next round."""
    step: Step
    past_scores: dict[int, int] = field(default_factory=dict)
    lacks_game: bool = False
    moves_at: int = 0
    """When its next move shows, or 0."""


def computers_in(row: models.Race, race: Race, now: int) -> list[Computer]:
    seats = list(row.computers.order_by("pk"))
    games: dict[int, dict[int, models.ComputerGame]] = defaultdict(dict)
    if seats and race.starts:
        for game in models.ComputerGame.objects.filter(seat__race=row):
            games[game.seat_id][game.round] = game
    return [_computer(row.edition_id, race, now, seat, games[seat.pk]) for seat in seats]


def _computer(
    revision: str, race: Race, now: int, seat: models.ComputerSeat, games: dict[int, models.ComputerGame]
) -> Computer:
    last = seat.last_round or race.round
    computer = Computer(seat.pk, seat.opponent, not seat.last_round, Step(over=last < race.round))
    for number in range(1, min(last + 1, race.round)):
        computer.past_scores[number] = games[number].score or 0 if number in games else 0
    game = games.get(race.round)
    if game is None:
        computer.lacks_game = race.phase == "racing" and last >= race.round
        return computer
    steps, times = steps_of(revision, game.seed, game.moves), move_times(game.seed, seat.opponent)
    made = len(steps) - 1
    if game.score is None:
        # `began` already allows for the whole of a pause, so the round's clock stands at the pause's end.
        due = bisect_right(times, min(max(now, race.resumes), race.ends) - race.began)
        if due < made:
            made, computer.moves_at = due, race.began + times[due]
    computer.step = steps[made]
    return computer


def settle_round(row: models.Race, race: Race) -> None:
    """Keeps the moves that the round had time for. Nobody waits to see those after the last person is out."""
    for game in models.ComputerGame.objects.filter(seat__race=row, score=None).select_related("seat"):
        due = bisect_right(move_times(game.seed, game.seat.opponent), race.ends - race.began)
        game.moves = first_moves(game.moves, due)
        game.score = steps_of(row.edition_id, game.seed, game.moves)[-1].round_score
        game.save()


def make_way(row: models.Race, seats_left: int) -> None:
    """People come first, and the latest computers go. One that has begun a round plays it out."""
    seated = row.computers.filter(last_round=0).order_by("pk").values_list("pk", flat=True)
    extra = row.computers.filter(pk__in=list(seated)[max(seats_left, 0) :])
    if row.starts:
        extra.update(last_round=row.round)
    else:
        extra.delete()


def carry_into(rematch: models.Race, earlier: models.Race) -> None:
    for seat in earlier.computers.filter(last_round=0).order_by("pk"):
        rematch.computers.create(opponent=seat.opponent)


def scores_against(player_id: int) -> dict[tuple[int, int], dict[str, int]]:
    """What computers scored in this player's rounds, by the player's place and the round."""
    games = models.ComputerGame.objects.filter(seat__race__racers__player_id=player_id, score__isnull=False)
    found: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    for racer_id, number, opponent, score in games.order_by("seat").values_list(
        "seat__race__racers", "round", "seat__opponent", "score"
    ):
        found[racer_id, number][opponent] = score or 0
    return found


def game_problems() -> Iterator[str]:
    for game in models.ComputerGame.objects.select_related("seat__race").iterator():
        race = game.seat.race
        where = f"race {race.pk}, round {game.round}: the computer {game.seat.opponent}"
        try:
            replayed = steps_of(race.edition_id, game.seed, game.moves)[-1].round_score
        except BadGame as fault:
            yield f"{where} has a faulty game: {fault}"
            continue
        is_on = race.phase == "racing" and race.round == game.round
        if game.score != (None if is_on else replayed):
            yield f"{where} has a listed score of {game.score}, but its moves give {replayed}"
