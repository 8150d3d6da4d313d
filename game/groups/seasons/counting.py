"""Enters members' first tries in their groups. It writes a member's own rows, and locks no group.

The writer waits for it, so a try takes the same few plain statements however many groups it counts in.
"""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta, timezone
from typing import NamedTuple

from game import clock, models
from game.groups.seasons import months
from game.groups.seasons.scoring import USUAL_OF, above_usual
from game.live import hub
from game.players.membership import group_topic
from game.store.database import sql

_TRIES = """
    SELECT m.group_id, m.id, d.day, a.run_id, a.ended, a.score, a.is_clean, a.imported, a.utc_offset,
    m.joined, r.member_id, (SELECT player_id FROM game_member WHERE id = r.member_id),
    EXISTS (SELECT 1 FROM game_season WHERE group_id = g.id AND through >= d.day)
    FROM game_attempt a
    JOIN game_member m ON m.player_id = a.player_id AND m.plays
    JOIN game_daily d ON d.id = a.daily_id AND NOT d.imported
    JOIN game_group g ON g.id = m.group_id AND g.slug = d.slug
    LEFT JOIN game_dailyresult r ON r.run_id = a.run_id AND r.group_id = g.id
    WHERE a.ended > 0 AND d.day >= %s AND {} ORDER BY a.ended, a.imported, a.id
"""
# Each member's results from the oldest that their usual score on some day rests on.
_LATEST = """
    SELECT r.member_id, r.day, r.ended, r.score, r.is_clean FROM game_member m
    JOIN game_dailyresult r ON r.member_id = m.id AND r.day >= COALESCE((
        SELECT day FROM game_dailyresult WHERE member_id = m.id AND is_clean AND day < %s
        ORDER BY day DESC LIMIT 1 OFFSET %s
    ), %s) WHERE m.id IN ({})
"""
_ENTER = """
    INSERT INTO game_dailyresult
    (group_id, member_id, day, run_id, ended, score, is_clean, is_above_usual, heard)
    VALUES {} ON CONFLICT (member_id, day) DO UPDATE SET run_id = excluded.run_id, ended = excluded.ended,
    score = excluded.score, is_clean = excluded.is_clean, is_above_usual = excluded.is_above_usual,
    heard = excluded.heard, climb_before_merge = NULL
"""


class _Try(NamedTuple):
    group_id: int
    member_id: int
    day: date
    run_id: int
    ended: int
    score: int
    is_clean: bool


def count_run(run_id: int) -> None:
    """For a run that has ended. It costs one query unless that was a daily game of the player's group."""
    _count(
        "(a.player_id, a.daily_id) = (SELECT player_id, daily_id FROM game_attempt WHERE run_id = %s)", run_id
    )


def count_open_days(player_id: int) -> None:
    _count("a.player_id = %s", player_id)


def _count(condition: str, value: int) -> None:
    """Of a day's tries the first to end stands. It counts from the day of joining, as that was for them."""
    seen: set[tuple[int, date]] = set()
    by_day: dict[date, list[_Try]] = {}
    for *row, is_imported, offset, joined, counted_for, its_player, is_added_up in sql.fetch(
        _TRIES.format(condition), [months.first_open_day(), value]
    ):
        each = _Try(*row)
        is_first = (each.member_id, each.day) not in seen
        seen.add((each.member_id, each.day))
        is_early = each.day < clock.date_at(joined, timezone(timedelta(minutes=offset or 0)))
        # One game never counts for two places in a group. If its place was left, it goes to the new one.
        if not is_first or is_imported or is_early or its_player:
            continue
        if counted_for:
            models.DailyResult.objects.filter(member_id=counted_for, day=each.day).delete()
            mark_climbs(counted_for, each.day)
        if is_added_up:  # The clock has been set back.
            models.Season.objects.filter(group_id=each.group_id, through__gte=each.day).delete()
        by_day.setdefault(each.day, []).append(each)
    for day in sorted(by_day):
        _enter(day, by_day[day])


def _enter(day: date, tries: Sequence[_Try]) -> None:
    latest = sql.fetch(
        _LATEST.format(_marks(len(tries))), [day, USUAL_OF - 1, date.min, *(each.member_id for each in tries)]
    )
    rows, late = [], []
    for each in tries:
        own = sorted(row[1:] for row in latest if row[0] == each.member_id)
        if any(other == day and ended <= each.ended for other, ended, _, _ in own):
            continue
        scores = [(score, is_clean) for other, _, score, is_clean in own if other < day]
        is_above_usual = above_usual([*scores, (each.score, each.is_clean)])[-1]
        rows.append((*each, bool(is_above_usual), clock.now()))
        if own and own[-1][0] > day:
            late.append(each.member_id)
    if not rows:
        return
    sql.execute(
        _ENTER.format(", ".join([f"({_marks(9)})"] * len(rows))), [value for row in rows for value in row]
    )
    for member_id in late:
        mark_climbs(member_id, day)
    hub.announce_all_on_commit([group_topic(row[0]) for row in rows])


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def mark_climbs(member_id: int, since: date) -> None:
    """A result that arrives late changes what was usual for those after it."""
    own = models.DailyResult.objects.filter(member_id=member_id)
    before = own.filter(day__lt=since, is_clean=True).order_by("-day")[:USUAL_OF]
    results = [*reversed(before), *own.filter(day__gte=since).order_by("day")]
    for result, verdict in zip(results, above_usual((r.score, r.is_clean) for r in results), strict=True):
        if result.day >= since and (result.is_above_usual, result.climb_before_merge) != (verdict, None):
            own.filter(pk=result.pk).update(is_above_usual=verdict, climb_before_merge=None)


def follow_late_help(player_id: int, seed: int, at: int) -> None:
    """The daily game has judged its tries again by now. A day that has closed is final."""
    tries = models.Attempt.objects.filter(player_id=player_id, run__seed=seed, is_clean=False, ended__gt=at)
    results = models.DailyResult.objects.filter(is_clean=True, day__gte=months.first_open_day())
    for result in results.filter(run_id__in=tries.values("run_id")):
        results.filter(pk=result.pk).update(is_clean=False)
        mark_climbs(result.member_id, result.day)
        # There is one only if the clock has been set back.
        models.Season.objects.filter(group_id=result.group_id, through__gte=result.day).delete()
        hub.announce_on_commit(group_topic(result.group_id))


def follow_kept_copies(kept_by_dropped: Mapping[int, int]) -> None:
    results = models.DailyResult.objects
    for run_id in set(results.filter(run_id__in=kept_by_dropped).values_list("run_id", flat=True)):
        results.filter(run_id=run_id).update(run_id=kept_by_dropped[run_id or 0])
