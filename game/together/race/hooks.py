"""What the core asks of race runs."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import clock, models
from game.rules.run import Run
from game.store.kinds import ListedScoreCheck, ResultCheck, RunKind
from game.store.log import LoggedCommand
from game.store.steps import in_groups
from game.store.tasks import HeldTask
from game.together.race.feed import race_feed
from game.together.race.room import read_room
from game.together.race.service import KIND, announce

# Those that may still be on someone's screen. `erase` takes the rest.
_LATEST_RACES = 10


class RaceRuns(RunKind):
    name = KIND
    title = _("Race")
    may_restart = False

    def note_placement(self, run_id: int, run: Run, at: int, *, first_ending: bool) -> None:
        in_time = models.Racer.objects.filter(run_id=run_id, race__ends__gt=at)
        in_time.update(score=run.position.score, board=run.position.board, over=run.over)

    def is_resumed(self, run: models.Run) -> bool:
        return "race" in self.page_extras(run)

    def check_result(self, run_id: int) -> ResultCheck:
        racer = models.Racer.objects.filter(run_id=run_id).select_related("race").first()
        return _ScoreInTime(racer) if racer else ResultCheck()

    def export(self, player_id: int) -> dict[str, Any]:
        racers = models.Racer.objects.filter(player_id=player_id, race__starts__gt=0).order_by("id")
        rows = racers.values_list("race__starts", "run__uuid", "score")
        return {"races": [{"started": started, "run": run, "score": score} for started, run, score in rows]}

    def merge(self, task: HeldTask, target_id: int) -> None:
        entered = models.Racer.objects.filter(player_id=target_id, race_id=OuterRef("race_id"))
        places = models.Racer.objects.filter(player_id=task.player_id).exclude(Exists(entered))
        for some in in_groups(list(places.values_list("pk", flat=True))):
            with task.step():
                models.Racer.objects.filter(pk__in=some).update(player_id=target_id)

    def note_deletion(self, player_id: int) -> None:
        recent = models.Race.objects.filter(created__gt=clock.now() - clock.DAY)
        for race in recent.filter(racers__player_id=player_id).order_by("-id")[:_LATEST_RACES]:
            _vacate(race.racers.filter(player_id=player_id))
            announce(race)

    def erase(self, task: HeldTask) -> None:
        places = models.Racer.objects.filter(player_id=task.player_id)
        for some in in_groups(list(places.values_list("pk", flat=True))):
            with task.step():
                _vacate(places.filter(pk__in=some))

    def active_players(self, since: int) -> list[Exists]:
        return [Exists(models.Racer.objects.filter(player=OuterRef("pk"), race__created__gte=since))]

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        is_empty = ~Exists(models.Racer.objects.filter(race=OuterRef("pk"), player__isnull=False))
        return {
            "races that never started": models.Race.objects.filter(Q(starts=0) | is_empty, created__lt=old)
        }

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        race = models.Race.objects.filter(racers__run=run).first() if run.kind == KIND else None
        if race is None:
            return {}
        if read_room(race).phase != "racing":
            return {"raceResult": reverse("race", args=[race.token])}
        return {
            "address": reverse("race", args=[race.token]),
            "race": {"feed": race_feed.address(race.token), "left": race.ends - clock.now()},
        }


def _vacate(places: QuerySet[models.Racer]) -> None:
    """A place in a lobby is given up. In a race that has started, only its score stays."""
    places.filter(race__starts=0).delete()
    places.update(player=None, run=None, board="", over=True)


class _ScoreInTime(ListedScoreCheck):
    def __init__(self, racer: models.Racer) -> None:
        super().__init__(racer.score)
        self._ends = racer.race.ends

    def follow(self, command: LoggedCommand, run: Run) -> None:
        if command.at < self._ends:
            self.score = run.position.score
