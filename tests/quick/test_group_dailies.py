"""Which tries count in a group, and who sees them when."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import models
from game.groups.seasons.counting import count_run
from tests.server.forms import export, link, upload
from tests.support.friend import BOARD, DAILY, words
from tests.support.groups import Group, make_group
from tests.support.seasons import open_daily, page_of, play_daily, scores_in, table_in

wide = pytest.mark.wide


@pytest.fixture
def group(site, friend, verified):
    return make_group(site, friend)


def today_of(player, group):
    return scores_in(page_of(player, group.path))


def standing(player):
    return player.http.get(f"{DAILY}summary/").raise_for_status().json()["standing"]


def feed_of(player, group):
    return player.http.get(f"/feed/group/{group.token}/").raise_for_status().json()


@pytest.mark.storage
def test_a_first_try_counts_with_nothing_to_press_and_only_in_the_group(group, friend):
    ann, ben, _ = group.members
    best = play_daily(ann, 4)
    assert standing(ann) == "First in your group to finish."
    own = play_daily(ben, 1)
    assert standing(ben) == "2nd of 2 in your group."
    assert today_of(ann, group) == today_of(ben, group) == {1: best, 2: own}
    assert table_in(page_of(ben, group.path)) == ["1 Ann 1 day 2", "2 Ben (you) 1 day 1"]
    assert scores_in(page_of(ben, BOARD)) == {1: best, 2: own}
    stranger = friend()
    play_daily(stranger, 0)
    assert stranger.board() == [] and "Ann" not in page_of(stranger, BOARD) and standing(stranger) == ""
    for path in (group.path, f"{group.path}seasons/", f"{group.path}seasons/2040-01/"):
        assert stranger.http.get(path).status_code == 404
    assert feed_of(stranger, group) | {"now": 0} == {"parts": {}, "data": {}, "last": True, "now": 0}


def test_nothing_that_a_member_sees_before_finishing_depends_on_the_scores(site, group, today):
    ann, ben, cai = group.members
    play_daily(ann, 0), play_daily(ben, 5)
    seed = open_daily(cai)

    def seen():
        month = words(page_of(cai, f"{group.path}seasons/{today[:7]}/"))
        return feed_of(cai, group)["parts"], scores_in(page_of(cai, BOARD)), cai.reads(BOARD), month

    before = seen()
    assert "Ann Played Ben Played" in words(before[0]["today"]) and before[1] == {}
    site.sql("UPDATE game_dailyresult SET score = 99999 - score")
    assert seen() == before
    site.sql("UPDATE game_dailyresult SET score = 99999 - score")
    play_daily(cai, 2, seed=seed)
    assert list(today_of(cai, group)) == [2, 3, 1]


def test_a_try_with_a_hint_earns_the_point_for_playing_and_beats_nobody(group):
    ann, ben, _ = group.members
    play_daily(ann, 5, first=["hint"])
    own = play_daily(ben, 0)
    assert standing(ann) == "Not ranked in your group."
    assert today_of(ann, group) == {2: own}
    assert table_in(page_of(ann, group.path)) == ["1 Ben 1 day 2", "2 Ann (you) 1 day 1"]


@wide
def test_playing_on_after_an_ending_changes_nothing(group):
    ann, bot = group.leader, group.leader.finish_daily()
    score = bot.state["score"]
    ann.play(bot.careful(10) + bot.careless())
    assert today_of(ann, group) == {1: score}


def test_a_game_from_the_day_of_joining_counts_and_an_earlier_one_does_not(site, group, friend):
    dev = friend()
    play_daily(dev, 1)
    site.next_day()
    score = play_daily(dev, 2)
    group.add(dev, "Dev")
    assert today_of(dev, group) == {4: score}
    assert site.sql("SELECT count(*) FROM game_dailyresult") == [(1,)]


@wide
@pytest.mark.parametrize(("days_late", "counted"), [(1, 2), (2, 2), (3, 1)])
def test_moves_that_arrive_late_count_for_their_day_until_it_closes(site, group, days_late, counted):
    ann, ben, _ = group.members
    play_daily(ann, 1)
    seed, month = open_daily(ben), f"{group.path}seasons/{site.now:%Y-%m}/"
    site.skip(days=days_late)
    # While his game can still count, that day is covered for him.
    assert len(table_in(page_of(ben, month))) == (counted == 1)
    play_daily(ben, 3, seed=seed)
    assert len(table_in(page_of(ben, month))) == counted and today_of(ben, group) == {}


@wide
@pytest.mark.storage
def test_a_game_that_arrives_after_the_next_day_s_changes_what_was_usual(site, group):
    ann = group.leader
    seed, late = open_daily(ann), ann.run
    site.next_day()
    second = play_daily(ann, 5)
    ann.open(late)
    first = play_daily(ann, 0, seed=seed)
    rows = site.sql("SELECT score, is_above_usual FROM game_dailyresult ORDER BY day")
    assert second > first and rows == [(first, False), (second, True)]


@wide
@pytest.mark.storage
def test_of_two_devices_tries_the_first_to_end_stands(site, group, friend):
    ann, laptop = group.leader, friend()
    first = play_daily(laptop, 0)
    site.skip(minutes=5)
    second = play_daily(ann, 5)
    assert today_of(ann, group) == {1: second}
    link(laptop, ann)
    assert today_of(ann, group) == {1: first}


@wide
def test_a_try_from_a_file_does_not_count(group, friend):
    ann, elsewhere = group.leader, friend()
    play_daily(elsewhere, 5)
    upload(ann, export(elsewhere).content).raise_for_status()
    assert standing(ann) == "" and today_of(ann, group) == {}


@wide
def test_each_member_plays_and_sees_their_own_date(site, settings, group):
    settings.DAILY_ZONE = None
    site.set_time(
        datetime.combine(site.now.date() + timedelta(days=1), datetime.min.time(), UTC).replace(hour=20)
    )
    east, west, _ = group.members
    for player, zone in ((east, "Asia/Tokyo"), (west, "America/Los_Angeles")):
        player.http.headers["Cookie"] = f"{player.cookie}; blockfit_zone={zone}"
    ahead, own = play_daily(east, 5), play_daily(west, 1)
    assert (today_of(east, group), today_of(west, group)) == ({1: ahead}, {2: own})
    assert not any("Ann" in row for row in table_in(page_of(west, group.path)))
    site.skip(hours=13)
    own = play_daily(west, 1)
    assert today_of(west, group) == {1: ahead, 2: own}


@wide
def test_leaving_and_coming_back_does_not_count_a_game_twice(site, group):
    _, ben, _ = group.members
    score = play_daily(ben, 2)
    group.leave(ben)
    group.add(ben, "Ben")
    assert list(today_of(ben, group).values()) == [score]
    assert site.sql("SELECT count(*) FROM game_dailyresult") == [(1,)]


def test_a_hidden_table_shows_a_member_their_own_score_and_no_place_or_points(site, friend, verified):
    group = make_group(site, friend, kind="class")
    leader, ben, cai = group.members
    group.change("hide-table")
    scores = {2: play_daily(ben, 1), 3: play_daily(cai, 4)}
    assert today_of(leader, group) == scores and today_of(ben, group) == {2: scores[2]}
    assert standing(ben) == "Your score counts in your group."
    month = f"{group.path}seasons/{site.now:%Y-%m}/"
    for markup in (*(page_of(ben, path) for path in (group.path, BOARD, month)), str(feed_of(ben, group))):
        assert "Cai" not in markup and "data-points" not in markup and '"place">2' not in markup


def test_the_page_follows_results_live_until_its_viewer_leaves(group):
    ann, ben, _ = group.members
    own = play_daily(ann, 1)
    feed = ann.follow(f"/group/{group.token}/")
    theirs = play_daily(ben, 2)
    feed.until(lambda feed: scores_in(feed.parts["today"]) == {2: theirs, 1: own})
    group.leave(ann)
    feed.until(lambda feed: feed.is_over)


@wide
def test_the_invitation_leads_while_the_maker_is_alone_and_names_stay_text(site, friend):
    group = make_group(site, friend, size=1, name="<i>Ann</i>")
    page = page_of(group.leader, group.path)
    assert page.index("data-invite=") < page.index("data-member=") and "<i>Ann" not in page
    group.add(friend(), "Ben")
    page = page_of(group.leader, group.path)
    assert page.index("data-invite=") > page.index("data-member=") and group.invitation in page


@wide
def test_a_member_s_daily_is_their_group_s_game(site, friend):
    group = make_group(site, friend, size=1, edition="burst")
    assert "/daily/burst/" in page_of(group.leader, "/daily/").partition("daily-to-play")[2][:20_000]
    assert group.leader.boot("/daily/burst/")["extras"]["daily"]["group"] == group.path
    play_daily(group.leader, 1)
    assert today_of(group.leader, group) == {}


@pytest.mark.storage
@pytest.mark.parametrize(("groups", "statements"), [(0, 1), (3, 3)])
def test_an_ending_costs_the_same_few_statements_in_any_number_of_groups(
    site, friend, verified, groups, statements
):
    player = friend()
    for _ in range(groups):
        Group(site, player)
    play_daily(player, 0)
    models.DailyResult.objects.all().delete()
    run_id = models.Attempt.objects.get(run__uuid=player.run).run_id
    with CaptureQueriesContext(connection) as queries:
        count_run(run_id)
    assert (len(queries), models.DailyResult.objects.count()) == (statements, groups)
