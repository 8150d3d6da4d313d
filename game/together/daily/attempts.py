"""A player's tries at a daily deal, and which of them stands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime
from functools import partial

from django.db.models import QuerySet

from game import clock, models
from game.caller import Caller
from game.live import hub
from game.players.devices import holding_own_player
from game.players.new_runs import create_run_of_kind
from game.rules.run import Run
from game.store import log
from game.store.dated_help import help_elsewhere, help_in_run
from game.store.editions import offered_editions
from game.store.kinds import Claim
from game.store.players import PlayerRef
from game.store.summaries import Summary
from game.together.daily import deals, run_ids

KIND = "daily"


def attempts_of(player: PlayerRef | None) -> QuerySet[models.Attempt]:
    if player is None:
        return models.Attempt.objects.none()
    return models.Attempt.objects.filter(player_id=player.id).select_related("run", "daily")


def standing(tries: Sequence[models.Attempt]) -> models.Attempt | None:
    """The first to end, or until one has, the furthest. This site's deal goes before another's."""

    def order(each: models.Attempt) -> tuple[object, ...]:
        ending = (not each.ended, each.daily.imported, each.ended)
        return (*ending, 0 if each.ended else -each.run.reach, each.imported, each.run.created, each.run.uuid)

    return min(tries, key=order, default=None)


def standing_by_day(attempts: Iterable[models.Attempt]) -> list[models.Attempt]:
    """One for each edition and date."""
    tries = defaultdict(list)
    for each in attempts:
        tries[each.daily.slug, each.daily.day].append(each)
    return [found for some in tries.values() if (found := standing(some))]


def attempt_at(daily: models.Daily, player: PlayerRef | None) -> models.Attempt | None:
    return standing(list(attempts_of(player).filter(daily=daily)))


def entry_at(daily: models.Daily, player: PlayerRef | None) -> models.Attempt | None:
    """The try that is in the ranking, or else the one that stands."""
    tries = list(attempts_of(player).filter(daily=daily))
    return next((each for each in tries if each.posted), None) or standing(tries)


def result_of_day(daily: models.Daily, player: PlayerRef | None) -> models.Attempt | None:
    """As `attempt_at`, or else what the player finished on another site that day."""
    return standing(list(attempts_of(player).filter(daily__slug=daily.slug, daily__day=daily.day)))


def daily_open_to(player: PlayerRef | None, slug: str, day: date) -> models.Daily | None:
    """A date that has begun only further east is not, unless they opened it there."""
    daily = deals.find_daily(slug, day) if day <= deals.today() else None
    if daily:
        return daily
    attempt = standing(list(attempts_of(player).filter(daily__slug=slug, daily__day=day)))
    return attempt.daily if attempt else None


def begin_attempt(daily: models.Daily, caller: Caller) -> models.Attempt:
    with holding_own_player(caller) as player:
        if attempt := attempt_at(daily, player):
            return attempt
        run_id = run_ids.run_id_for(f"{caller.token_hash} {player.key}", daily.slug, daily.day)
        run = create_run_of_kind(player, KIND, daily.edition_id, "standard", daily.seed, run_id)
        return _add_attempt(daily, caller, player.id, run.pk)


def claim(run_id: str) -> Claim | None:
    day = run_ids.day_in(run_id)
    if day is None or day > deals.latest_date():
        return None
    dealt = deals.own_dailies().filter(day=day)
    daily = next((each for each in dealt if run_ids.is_of_edition(run_id, each.slug)), None)
    if daily is None:  # As after a restore.
        edition = next((each for each in offered_editions() if run_ids.is_of_edition(run_id, each.id)), None)
        if edition is None:
            return None
        return Claim(
            KIND,
            edition.revision,
            deals.seed_for(edition.id, day),
            lambda *created: _add_attempt(deals.daily_of(edition, day), *created),
        )
    return Claim(KIND, daily.edition_id, daily.seed, partial(_add_attempt, daily))


def _add_attempt(daily: models.Daily, caller: Caller, player_id: int, run_id: int) -> models.Attempt:
    offset = datetime.fromtimestamp(clock.now() / 1000, UTC).astimezone(caller.zone).utcoffset()
    minutes = round(offset.total_seconds() / 60) if offset else 0
    return models.Attempt.objects.create(daily=daily, player_id=player_id, run_id=run_id, utc_offset=minutes)


def add_rescued(source_id: int, run_id: int) -> None:
    for attempt in models.Attempt.objects.filter(run_id=source_id):
        kept = {name: getattr(attempt, name) for name in ("daily_id", "player_id", "utc_offset", "imported")}
        models.Attempt.objects.create(
            run_id=run_id, **kept, **first_result(models.Run.objects.get(pk=run_id), with_other_runs=True)
        )


def first_result(
    row: models.Run, on_command: Callable[[], None] = lambda: None, *, with_other_runs: bool = False
) -> dict[str, int]:
    """Where a run stood at its first ending. Empty if it has had none."""
    summary = Summary.of(row)
    run = summary.start()
    for command in log.stream_commands(row.pk, max(row.seq, row.forked_at)):
        run, _ = log.replay_command(summary.edition, run, command)
        if run.over:
            return _result_at_ending(
                row.pk, run, max(1, min(command.at, clock.now())), with_other_runs=with_other_runs
            )
        on_command()
    return {}


def _result_at_ending(run_id: int, run: Run, at: int, *, with_other_runs: bool = False) -> dict[str, int]:
    position = run.position
    is_helped = any(help_in_run(run_id, run, at)) or (with_other_runs and any(help_elsewhere(run_id, at)))
    return {
        "ended": at,
        "score": position.score,
        "placements": position.placements,
        "lines": position.lines,
        "is_clean": not is_helped,
    }


def note_ending(run_id: int, run: Run, at: int) -> None:
    attempt = models.Attempt.objects.filter(run_id=run_id, ended=0).select_related("daily").first()
    if attempt is None:
        return
    result = _result_at_ending(run_id, run, at, with_other_runs=True)
    # A rehearsal on another device begins with a hint, which leaves offline moves as a second try.
    # Without one, sending moves as old gets no rehearsal past a ranking.
    tries = models.Attempt.objects.filter(daily_id=attempt.daily_id, player_id=attempt.player_id)
    if help_elsewhere(run_id, clock.now() + 1).practice and tries.count() == 1:
        result["is_clean"] = False
    tries.filter(pk=attempt.pk).update(**result)
    settle(attempt.daily_id, attempt.player_id)


def note_late_help(player_id: int, seed: int, at: int) -> None:
    """A ranking that has closed is final."""
    clean = models.Attempt.objects.filter(player_id=player_id, run__seed=seed, is_clean=True, ended__gt=at)
    for attempt in clean.select_related("daily"):
        if deals.is_ranking_open(attempt.daily) and any(help_elsewhere(attempt.run_id, attempt.ended)):
            models.Attempt.objects.filter(pk=attempt.pk).update(is_clean=False, posted=False, name="")
            hub.announce_on_commit(ranking_topic(attempt.daily))


def settle(daily_id: int, player_id: int) -> None:
    """A player is in a ranking once, by the try that stands. Call it in a transaction."""
    rows = models.Attempt.objects.filter(daily_id=daily_id, player_id=player_id)
    tries = list(rows.select_related("run", "daily"))
    entry = min((each for each in tries if each.posted), key=lambda each: each.ended, default=None)
    first = standing(tries)
    if first is None or len(tries) == 1:
        return
    is_removed = any(each.removed for each in tries)
    rows.update(posted=False, name="", removed=is_removed)
    if entry:
        # A file cannot push a score out of the ranking.
        ranked = entry if first.imported else first
        if ranked.may_rank and not is_removed:
            rows.filter(pk=ranked.pk).update(posted=True, name=entry.name)
        hub.announce_on_commit(ranking_topic(first.daily))


def ranking_topic(daily: models.Daily) -> str:
    return f"daily:{daily.slug}:{daily.day}"
