"""A group's months: their points, their winners, and what outlasts a member."""

import random
import re
from datetime import date, datetime
from statistics import median

import pytest

from game import models
from game.groups.seasons import past
from game.groups.seasons.audit import audit
from game.groups.seasons.counting import mark_climbs
from game.groups.seasons.scoring import Tally, above_usual, add_day
from tests.server.forms import export, link
from tests.support.clocked import ZONE
from tests.support.friend import words
from tests.support.groups import NAMES, make_group
from tests.support.seasons import LEVELS, page_of, play_daily, scores_in, table_in


def go_to(site, month, day):
    site.set_time(datetime(2051, month, day, 12, tzinfo=ZONE))


def winner_in(markup):
    card = re.search(r"<(section|a)[^>]*data-winner>.*?</\1>", markup, re.DOTALL)
    return words(card[0]) if card else ""


@pytest.fixture
def march(site, friend, verified):
    """Ann wins two days and Ben one, on which Cai beats his usual score. It is now early April."""
    go_to(site, 3, 28)
    group = make_group(site, friend)
    for day, levels in ((28, (5, 3, 0)), (29, (5, 3, 0)), (31, (3, 5, 1))):
        go_to(site, 3, day)
        for player, level in zip(group.members, levels, strict=True):
            play_daily(player, level)
    go_to(site, 4, 4)
    group.march = f"{group.path}seasons/2051-03/"
    return group


def test_a_day_gives_a_point_for_playing_and_one_for_each_player_beaten():
    tallies = {}
    scores = [(9_999_999, True), (40, True), (40, True), (5, True), (700, False), (1, False)]
    add_day(tallies, [(member, *score, False) for member, score in enumerate(scores)])
    assert [tally.points for tally in tallies.values()] == [6, 4, 4, 3, 1, 1]


def test_the_best_twenty_days_count():
    assert Tally([1] * 11 + [3] * 20).points == Tally([3] * 20).points == 60


def test_a_usual_score_is_the_median_of_the_last_five_without_help():
    scores = [
        (900, True),
        (10, True),
        (9_000, False),
        (20, True),
        (30, True),
        (40, True),
        (31, True),
        (30, True),
    ]
    assert above_usual(scores) == [False, False, False, False, True, True, True, False]


@pytest.mark.storage
def test_a_finished_season_is_celebrated_and_keeps_its_places_when_members_go(site, march):
    ann, ben, cai = march.members
    assert winner_in(page_of(cai, march.path)).startswith("Winner of March 2051 Ann")
    assert table_in(page_of(cai, march.march)) == ["1 Ann 3 days 8", "2 Ben 3 days 7", "3 Cai (you) 3 days 3"]
    assert len(export(ann).json()["together"]["group_dailies"]) == 3
    play_daily(ann, 2), play_daily(cai, 1)
    ann.post("/data/delete/")
    march.leave(ben)
    assert table_in(page_of(cai, march.march)) == [
        "1 A player who left 3 days 8",
        "2 A player who left 3 days 7",
        "3 Cai (you) 3 days 3",
    ]
    assert table_in(page_of(cai, march.path)) == ["1 Cai (you) 1 day 1"]
    go_to(site, 6, 9)
    assert winner_in(page_of(cai, march.path)) == ""
    assert "April 2051 March 2051 A player who left" in cai.reads(f"{march.path}seasons/")
    assert cai.http.get(f"{march.path}seasons/2051-13/").status_code == 404


@pytest.mark.wide
@pytest.mark.storage
@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_two_members_who_are_one_player_change_this_month_and_no_finished_one(march, order):
    ann, ben, cai = march.members
    for player, level in ((cai, 0), (ann, 5), (ben, 3)):
        play_daily(player, level)
    page_of(ben, march.path)
    link(*(march.members[index] for index in order))
    assert table_in(page_of(ben, march.path)) == ["1 Ben (you) 1 day 2", "2 Ann 1 day 1"]
    assert table_in(page_of(ben, march.march)) == [
        "1 Ann 3 days 8",
        "2 Ben (you) 3 days 7",
        "3 A player who left 3 days 3",
    ]


def climbers_of(group, month):
    place = models.Member.objects.select_related("group").get(group__token=group.token, number=1)
    (table,) = past.tables_of([place], [date(2051, month, 1)])
    return [(line.name, line.place) for line in table.climbers]


def stored_month(group, month, scores):
    """Takes each member's scores by their number, from the month's first day on."""
    for member in models.Member.objects.filter(group__token=group.token, number__in=scores):
        for day, score in enumerate(scores[member.number], start=1):
            when = {"day": date(2051, month, day), "ended": 1}
            member.daily_results.create(group_id=member.group_id, score=score, is_clean=True, **when)
        mark_climbs(member.pk, date.min)


@pytest.mark.storage
def test_a_merge_neither_takes_a_finished_month_s_climber_away_nor_makes_one(site, friend, verified):
    go_to(site, 1, 1)
    group = make_group(site, friend, 5)
    _, _, cai, dev, eva = group.members
    stored_month(group, 1, {1: [900], 5: [800] * 5})
    stored_month(group, 2, {1: [900] * 3, 2: [60, 70, 60], 3: [50, 50, 50], 4: [10, 20, 30]})
    stored_month(group, 3, {1: [900], 2: [50], 5: [700]})
    go_to(site, 4, 4)
    assert [climbers_of(group, month) for month in (2, 3)] == [[("Dev", 4)], []]
    link(eva, dev)  # By Eva's usual score Dev never climbed, and by Dev's she did.
    assert [climbers_of(group, month) for month in (2, 3)] == [[("Dev", 4)], []]
    link(dev, cai)  # Cai had more points, but no prize.
    assert [climbers_of(group, month) for month in (2, 3)] == [[("Cai", 4)], []]
    for result in models.DailyResult.objects.filter(group__token=group.token, day=date(2051, 2, 2)):
        same = models.DailyResult.objects.filter(pk=result.pk)
        same.update(is_above_usual=not result.is_above_usual)
        assert any(f"{result}: is_above_usual" in line for line in audit())
        same.update(is_above_usual=result.is_above_usual)


@pytest.mark.wide
def test_a_merge_brings_nobody_back_into_a_month_that_they_were_out_of(site, friend, verified):
    go_to(site, 3, 9)
    group = make_group(site, friend)
    stored_month(group, 3, {1: [50], 2: [10], 3: [90]})
    group.change("remove", member=3)
    go_to(site, 4, 4)
    link(group.add(friend(), "Cai"), group.members[2])
    march = page_of(group.leader, f"{group.path}seasons/2051-03/")
    assert table_in(march) == ["1 Ann (you) 1 day 2", "2 Ben 1 day 1"]


@pytest.mark.wide
def test_a_place_that_moves_keeps_the_better_of_its_two_in_a_finished_month(site, friend, verified):
    go_to(site, 3, 28)
    group = make_group(site, friend)
    for player, level in zip(group.members, (3, 0, 5), strict=True):
        play_daily(player, level)
    go_to(site, 4, 4)
    group.change("move", member=2, newer=3)
    table = table_in(page_of(group.leader, f"{group.path}seasons/2051-03/"))
    assert table == ["1 Ben 1 day 3", "2 Ann (you) 1 day 2", "3 A player who left 1 day 1"]


@pytest.mark.wide
@pytest.mark.storage
def test_a_restore_brings_the_seasons_back_without_whoever_has_since_left(site, march, tmp_path):
    ann, _, cai = march.members
    page_of(cai, march.path)
    site.manage("backup", tmp_path / "backup")
    march.leave(ann)
    site.lose_database()
    site.manage("restore", tmp_path / "backup")
    assert table_in(page_of(cai, march.march))[:2] == ["1 A player who left 3 days 8", "2 Ben 3 days 7"]


@pytest.mark.wide
@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE game_dailyresult SET score = score + 1", "but the log gives"),
        ("UPDATE game_dailyresult SET is_above_usual = NOT is_above_usual", "but the scores give"),
        ("UPDATE game_dailyresult SET day = '2051-03-30' WHERE day = '2051-03-29'", "not that day's game"),
        ("UPDATE game_season SET tallies = '{}'", "its points differ"),
    ],
)
def test_verify_names_a_figure_that_the_logs_do_not_give(site, march, damage, named):
    page_of(march.leader, march.path)
    site.sql(damage)
    report = site.manage("verify", check=False)
    site.empty()
    assert report.returncode and named in report.stdout + report.stderr


@pytest.mark.wide
def test_six_people_play_a_month(site, friend, verified):
    """Each evening's page is held against a plain count. Fay joins on the 10th, and Eva takes hints."""
    rng, points, climbs, history = random.Random(6), {}, {}, {}
    go_to(site, 7, 1)
    group = make_group(site, friend, size=5)

    def totals():
        return {name: sum(sorted(days, reverse=True)[:20]) for name, days in points.items()}

    for day in range(1, 32):
        go_to(site, 7, day)
        if day == 10:
            group.add(friend(), "Fay")
        scores = {}
        for index, (name, player) in enumerate(zip(NAMES, group.members, strict=False)):
            if index and rng.random() < 0.2:
                continue
            assert scores_in(page_of(player, group.path)) == {}
            level = min(LEVELS - 1, max(0, round(rng.gauss(4 - index * 0.6, 1.5))))
            is_helped = name == "Eva" and day % 4 == 0
            score = play_daily(player, level, first=["hint"] * is_helped)
            scores[name] = -1 if is_helped else score
            if not is_helped:
                earlier = history.setdefault(name, [])
                climbs[name] = climbs.get(name, 0) + (bool(earlier) and score > median(earlier[-5:]))
                earlier.append(score)
        for name, score in scores.items():
            points.setdefault(name, []).append(1 + sum(other < score for other in scores.values()))
        page = page_of(group.leader, group.path)
        assert scores_in(page) == {
            NAMES.index(name) + 1: score for name, score in scores.items() if score >= 0
        }
        assert {row.split()[1]: int(row.split()[-1]) for row in table_in(page)} == totals()
    go_to(site, 8, 1)
    winners = [name for name in NAMES if totals()[name] == max(totals().values())]
    most = max(count for name, count in climbs.items() if name not in winners)
    climbers = {name for name, count in climbs.items() if count == most and name not in winners}
    july = f"{group.path}seasons/2051-07/"
    card = winner_in(page_of(group.members[5], july))
    assert winner_in(page_of(group.members[5], group.path)) == card.partition(f" {most} days above")[0]
    assert winner_in(page_of(group.members[5], "/together/")) == ""
    won, _, climbed = card.partition(" Climber: ")
    assert won == f"Winner of July 2051 {' · '.join(winners)}"
    assert set(climbed.partition(f" {most} days above")[0].split(" · ")) == climbers
    assert "can still change" in card
    go_to(site, 8, 3)
    assert "can still change" not in winner_in(page_of(group.leader, july))
