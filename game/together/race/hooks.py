"""What the core asks of race runs."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import clock, models
from game.caller import Caller
from game.rules.run import Run
from game.store.database.steps import in_groups
from game.store.kinds import Link, RunKind, StandIn
from game.store.log import LoggedCommand
from game.store.players import PlayerRef
from game.store.tasks import HeldTask
from game.together.race.computers.seats import scores_against
from game.together.race.pages.feed import race_feed, rivals_feed, screen_feed
from game.together.race.pages.game_page import race_extras
from game.together.race.store import audit, codes, moves, puzzles, revoking, upkeep
from game.together.race.store.lookup import all_races_of
from game.together.race.store.progress import KIND, up_to_date
from game.together.race.store.seats import NOT_YET_PLAYED

_KINDS = (KIND, puzzles.PUZZLE_KIND)
# Those that may still be on someone's screen. `erase` takes the rest.
_LATEST_RACES = 10
# A host may make a room, and send its link, well before the day.
_HOSTED_LOBBY_KEPT_MS = 14 * clock.DAY


class RaceRuns(RunKind):
    name = KIND
    title = _("Race")
    urls = "game.together.race.urls"
    # Its address may be its lobby or its results, which only the server can show.
    stand_ins = (StandIn(r"race/[\w-]+/", waits=True),)
    feeds = (race_feed, rivals_feed, screen_feed)
    open_routes = ("join", "join-code", "race")
    needs_together = True
    may_restart = False
    may_resume_locally = False
    is_against_clock = True

    check_result = staticmethod(audit.result_check)
    audit = staticmethod(audit.room_problems)
    revoke_again = staticmethod(revoking.revoke_again)
    expire = staticmethod(upkeep.catch_up)

    def address_for_code(self, typed: str, caller: Caller) -> str:
        if not codes.code_typed(typed):
            return ""
        return reverse("race", args=[codes.race_for_code(typed, caller).token])

    def note_placement(self, run_id: int, command: LoggedCommand, run: Run) -> None:
        position = run.position
        # After one move that came too late, none counts, even if the clock is then set back.
        seat = moves.counting(run_id, command.at).filter(placements=position.placements - 1)
        moves.note_result(
            seat, position.score, command, board=position.board, over=run.over, placements=position.placements
        )

    def is_resumed(self, run: models.Run) -> bool:
        return "race" in self.page_extras(run)

    def export(self, player_id: int) -> dict[str, Any]:
        latest = models.Racer.objects.filter(player_id=player_id).exclude(NOT_YET_PLAYED)
        past = models.PastRound.objects.filter(racer__player_id=player_id)
        rounds = chain(
            past.values_list(
                "starts", "run__uuid", "score", "round", "racer__name", "racer_id", "racer__team"
            ),
            latest.values_list("race__starts", "run__uuid", "score", "race__round", "name", "pk", "team"),
        )
        keys, tries = ("started", "run", "score", "round", "name"), _earlier_tries(player_id)
        saved: dict[str, Any] = {"races": []}
        computers = scores_against(player_id)
        for *row, racer_id, team in sorted(rounds, key=itemgetter(0, 5, 3)):
            result: dict[str, Any] = dict(zip(keys, row, strict=True))
            played = (racer_id, result["round"])
            more = {"team": team, "earlier_tries": tries.get(played), "computers": computers.get(played)}
            saved["races"].append(result | {key: value for key, value in more.items() if value})
        hosted = models.Race.objects.filter(host_id=player_id).order_by("id")
        options = hosted.values("created", "seats", "minutes", "rounds", "title", game=F("edition__slug"))
        rooms = [{key: value for key, value in room.items() if value != ""} for room in options]
        unplayed = models.Racer.objects.filter(NOT_YET_PLAYED, player_id=player_id).exclude(name="")
        seats = list(unplayed.order_by("id").values("name", created=F("race__created")))
        return saved | {key: rows for key, rows in {"hosted": rooms, "seats": seats}.items() if rows}

    def merge(self, task: HeldTask, target_id: int) -> None:
        for some in in_groups(_room_ids(task.player_id)):
            with task.step():
                upkeep.merge_places(some, task.player_id, target_id)

    def note_deletion(self, player_id: int) -> None:
        upkeep.forget_player(_room_ids(player_id)[-_LATEST_RACES:], player_id)

    def erase(self, task: HeldTask) -> None:
        for some in in_groups(_room_ids(task.player_id)):
            with task.step():
                upkeep.forget_player(some, task.player_id)

    def active_players(self, since: int) -> list[Exists]:
        recent = models.Race.objects.filter(
            Q(created__gte=since) | Q(ends__gte=since) | Q(reopened__gte=since)
        )
        return [
            Exists(recent.filter(racers__player=OuterRef("pk"))),
            Exists(recent.filter(host=OuterRef("pk"))),
            Exists(models.Race.objects.filter(_awaited(clock.now()), host=OuterRef("pk"))),
        ]

    def players_with_results(self) -> list[Exists]:
        places = models.Racer.objects.filter(player=OuterRef("pk"), removed=False)
        return [
            Exists(places.filter(race__starts__gt=0, first_round__lte=F("race__round"))),
            Exists(models.Race.objects.filter(host=OuterRef("pk"), starts__gt=0)),
        ]

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        is_empty = ~Exists(models.Racer.objects.filter(race=OuterRef("pk"), player__isnull=False))
        unwanted = Q(starts=0) | Q(is_empty, host=None, group=None)
        unused = models.Race.objects.filter(unwanted, created__lt=old).exclude(_awaited(now))
        return {"races that never started": unused}

    def history_links(self, player: PlayerRef) -> list[Link]:
        has_races = self.is_offered and all_races_of(player).exists()
        return [Link(_("Your races"), reverse("your-races"))] if has_races else []

    def run_links(self, runs: Sequence[models.Run]) -> Mapping[int, Link]:
        run_ids = [run.pk for run in runs if run.kind in _KINDS and self.is_offered]
        tokens = chain(
            models.Racer.objects.filter(run_id__in=run_ids).values_list("run_id", "race__token"),
            models.PastRound.objects.filter(run_id__in=run_ids).values_list("run_id", "racer__race__token"),
            models.EarlierTry.objects.filter(run_id__in=run_ids).values_list("run_id", "racer__race__token"),
        )
        return {run_id: Link(_("Results"), reverse("race", args=[token])) for run_id, token in tokens}

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        if run.kind not in _KINDS or not self.is_offered:
            return {}
        racer = moves.with_time_for_try(models.Racer.objects.filter(run=run)).select_related("race").first()
        if racer and not racer.removed:
            race = up_to_date(racer.race)
            if race.phase == "racing" and race.round == racer.race.round:
                return race_extras(race, racer.time_for_try)
        results = self.run_links([run]).get(run.pk)
        return {"raceResult": results.address} if results else {}


class PuzzleRounds(RunKind):
    """The runs of a room whose rounds are puzzles. `RaceRuns` looks after the room itself."""

    name = puzzles.PUZZLE_KIND
    title = _("Race")
    needs_together = True
    may_resume_locally = False
    is_against_clock = True

    check_result = staticmethod(puzzles.result_check)
    note_placement = staticmethod(puzzles.note_placement)


def _earlier_tries(player_id: int) -> dict[tuple[int, int], list[dict[str, Any]]]:
    """By place and round."""
    found: dict[tuple[int, int], list[dict[str, Any]]] = {}
    tries = models.EarlierTry.objects.filter(racer__player_id=player_id).order_by("number")
    for racer_id, number, run, score in tries.values_list("racer_id", "round", "run__uuid", "score"):
        found.setdefault((racer_id, number), []).append({"run": run, "score": score})
    return found


def _awaited(now: int) -> Q:
    """A lobby whose host may yet come back to it."""
    lately = now - _HOSTED_LOBBY_KEPT_MS
    is_recent = Q(created__gte=lately) | Q(reopened__gte=lately)
    return Q(is_recent, starts=0, cancelled=False, host__isnull=False)


def _room_ids(player_id: int) -> list[int]:
    """Those that they host or have any place in, the oldest first."""
    places = models.Racer.objects.filter(player_id=player_id).values_list("race_id", flat=True)
    return sorted({*places, *models.Race.objects.filter(host_id=player_id).values_list("pk", flat=True)})
