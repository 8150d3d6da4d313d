"""Friends opens on people, tells what has happened since the last look, and gives nothing away."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import models
from game.friends.page import friends_feed
from game.store.players import PlayerRef
from tests.support.friend import words
from tests.support.groups import Group, make_group
from tests.support.seasons import games_on, open_daily, play_daily


def unseen(player):
    return player.http.get("/together/news/").json()["count"]


def news(player, only_new=False):
    page = player.http.get("/together/").raise_for_status().text
    mark = "data-news data-new" if only_new else "data-news"
    return [
        words(line).removesuffix(" New") for line in re.findall(rf"{mark}.*?<p>(.*?)</p>", page, re.DOTALL)
    ]


def score_of(bot):
    return f"{bot.run.position.score:,}"


def test_someone_with_nobody_is_offered_a_group_and_their_pages_ask_for_no_news(server, friend):
    player = friend("Solo")
    page = player.http.get("/together/").text
    assert "data-friends-feed" not in page
    assert re.search(r'class="button primary" href="/groups/">Start a group', page)
    paths = ("/", "/you/", "/daily/classic/", "/puzzles/")
    assert not any("news.js" in player.http.get(path, follow_redirects=True).text for path in paths)
    Group(server, player)
    assert all("news.js" in player.http.get(path, follow_redirects=True).text for path in paths)


def test_the_sender_of_a_challenge_link_has_a_badge_without_a_group(friend):
    player = friend()
    player.play(player.sit("/play/classic/").careless())
    player.share("challenge")
    assert "news.js" in player.http.get("/").text


def test_newcomers_share_a_line_and_only_looking_clears_the_badge(server, friend):
    group = make_group(server, friend, size=4)
    ann, _ben, cai, dev = group.members
    assert [unseen(player) for player in (ann, cai, dev)] == [1, 1, 0]
    ann.http.head("/together/")
    ann.http.get("/together/", headers={"Sec-Purpose": "prefetch"})
    assert ann.http.get("/together/news/").json() == {"count": 1, "words": "1 new thing from friends"}
    assert news(ann, only_new=True) == ["Dev and 2 others joined."]
    assert (unseen(ann), news(ann, only_new=True), news(ann)) == (0, [], ["Dev and 2 others joined."])
    assert (unseen(cai), news(cai)) == (1, ["Dev joined."])
    group.add(friend(), "<b>Eva")
    assert unseen(ann) == 1
    assert "<b>Eva" not in ann.http.get("/together/").text


def test_a_score_is_told_only_to_someone_who_has_finished(server, friend):
    ann, ben = make_group(server, friend, size=2).members
    score = score_of(ben.finish_daily())
    assert news(ann)[0] == "Ben finished today’s game."
    assert news(ben) == []
    ann.finish_daily()
    assert news(ann)[0] == f"Ben scored {score} today."


@pytest.mark.parametrize("days", [0, 2])
def test_a_game_from_offline_play_is_news_when_it_arrives(server, friend, days):
    group = make_group(server, friend, size=2)
    ann, ben = group.members
    _score, commands = games_on(open_daily(ben))[0]
    server.skip(days=days, minutes=10)
    group.add(friend(), "Cai")
    assert news(ann, only_new=True)
    server.skip(minutes=1)
    age = (days * 24 * 60 + 5) * 60_000
    ben.exchange([message | {"age": age} for message in ben.messages(commands)])
    assert unseen(ann) == 1
    (line,) = news(ann, only_new=True)
    assert line.startswith("Ben finished")


@pytest.mark.storage
def test_a_hidden_table_leaves_no_news_of_results_except_for_the_leader(server, friend):
    group = make_group(server, friend, size=3)
    ann, ben, cai = group.members
    group.change("hide-table")
    for player in (ben, cai):
        player.finish_daily()
    assert (unseen(cai), news(cai)) == (0, [])
    assert news(ann)[0] == "Cai and Ben finished today’s game."


def test_whoever_leaves_is_gone_from_the_news_and_hears_no_more(server, friend):
    group = make_group(server, friend, size=2)
    ann, ben = group.members
    ben.finish_daily()
    ann.finish_daily()
    group.leave(ben)
    assert (news(ann), news(ben), unseen(ben)) == ([], [], 0)


def test_a_season_s_winner_is_news_when_the_month_has_ended(server, friend):
    ann, ben = make_group(server, friend, size=2).members
    play_daily(ann, 0)
    play_daily(ben, 1)
    server.set_time((server.now.replace(day=1) + timedelta(days=31)).replace(day=5))
    assert re.fullmatch(r"Ben is the winner of .+\.", news(ann)[0])
    assert re.fullmatch(r"You are the winner of .+!", news(ben)[0])


def test_an_open_page_hears_news_which_counts_as_seen_only_when_its_script_says_so(server, friend):
    group = make_group(server, friend, size=1)
    feed = group.leader.follow("/friends/0/")
    group.add(friend(), "Ben")
    feed.until_it_says("news", "Ben joined.")
    assert unseen(group.leader) == 1
    for at, status in ((feed.data["latest"], 204), (1, 204), (10**30, 204), ("soon", 400)):
        assert group.leader.post("/together/seen/", at=at).status_code == status
        assert unseen(group.leader) == 0
    server.skip(seconds=1)
    group.add(friend(), "Cai")
    assert unseen(group.leader) == 1
    assert friend().poll("/friends/0/")["parts"] == group.leader.poll("/friends/x/")["parts"] == {}


def test_what_waits_for_an_answer_comes_first_and_stays_after_a_look(server, friend):
    group = make_group(server, friend, size=3)
    ann, ben, cai = group.members
    cai.post(f"{group.path}rooms/")
    ben.post(f"{group.path}challenges/", member=1)
    group.add(friend(), "Dev")
    assert news(ann) == ["Cai is calling a race.", "Ben challenges you.", "Dev and 2 others joined."]
    assert (unseen(ann), len(news(ann))) == (0, 3)


def test_a_socket_is_told_of_the_viewer_s_own_day(server, friend, settings):
    settings.DAILY_ZONE = None
    server.next_day(hour=15)
    ann, ben = make_group(server, friend, size=2).members
    ben.finish_daily()
    ann.headers["Cookie"] += "; blockfit_zone=Pacific/Kiritimati"
    assert "Ben finished the game of" in words(ann.follow("/friends/0/").parts["news"])


@pytest.mark.storage
def test_deleting_takes_the_name_from_the_news_and_forgets_the_last_look(server, friend):
    ann, ben = make_group(server, friend, size=2).members
    ben.finish_daily()
    ann.finish_daily()
    assert news(ben)
    looks = models.NewsSeen.objects.count()
    ben.post("/data/delete/")
    assert (models.NewsSeen.objects.count(), news(ann)) == (looks - 1, [])


@pytest.mark.wide
def test_twenty_groups_take_as_many_queries_as_three(server, friend):
    ann, ben, queries = friend(), friend(), []
    for count in range(1, 21):
        group = Group(server, ann)
        group.add(ben, "Ben")
        server.skip(minutes=10)
        if count in (3, 20):
            server.next_day()
            ben.finish_daily()
            ann.http.get("/together/").raise_for_status()
            player = models.Member.objects.get(group__token=group.token, number=1).player
            with CaptureQueriesContext(connection) as made:
                friends_feed.render("0", PlayerRef(player.pk, player.key))
            queries.append(len(made))
    assert queries[1] <= queries[0]
