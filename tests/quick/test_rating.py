"""A rating from matches: at an ending, on You and on a member's page."""

import re

from game.matches.opponents.roster import OPPONENTS
from game.skill.rating.history import FIRST_OPPONENT_NEAR, NEWCOMER
from game.skill.you.goals import next_goal
from tests.quick.test_history import charted, finish
from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.friend import words
from tests.support.groups import make_group
from tests.support.matches import match_opening
from tests.support.rated_matches import open_match, play_match


def you(client, query=""):
    return client.http.get(f"/you/{query}").raise_for_status().text


def rating(client, query=""):
    found = re.search(r'data-own-rating="(\d+)"', you(client, query))
    return found and int(found[1])


def beaten(client):
    return re.findall(r'data-beaten="(\w+)"', you(client))


def nearest(to):
    return min(OPPONENTS.values(), key=lambda each: abs(each.rating_in("classic") - to)).id


def test_a_player_with_no_match_is_offered_one_and_sees_no_rating(client):
    assert "opponent=" not in you(client)
    finish(client, 0)
    page = you(client)
    assert f'href="/match/?opponent={nearest(FIRST_OPPONENT_NEAR)}&amp;edition=classic"' in page
    assert "Play a match to get a rating." in page
    assert (rating(client), beaten(client)) == (None, [])


def test_an_ending_is_told_the_change_and_you_opens_on_it(client):
    first = play_match(client, 0, "won")
    first_run, second = client.run, play_match(client, 1, "lost", "fox")
    assert (first["before"], first["change"], first["counted"]) == (None, 0, True)
    assert first["after"] == second["before"] > NEWCOMER.rating
    assert second["change"] == second["after"] - second["before"] < 0
    assert client.http.get(f"/runs/{first_run}/rating/").json()["after"] == first["after"]
    page = you(client)
    assert f"Your rating is about {second['after']:,}, and still settling." in page
    assert "measured against model players" in page
    assert f'data-next-opponent="{second["next"]}"' in page
    assert second["next"] == nearest(second["after"])
    assert beaten(client) == ["crab"]
    assert charted(client) == [(first["after"], True), (second["after"], True)]


def test_only_the_players_own_finished_match_has_a_change(server, client, connect):
    finish(client, 0)
    assert client.http.get(f"/runs/{client.run}/rating/").status_code == 404
    moves = open_match(client, 0, "won")
    client.play(moves[:-1])
    assert client.http.get(f"/runs/{client.run}/rating/").status_code == 404
    client.play(moves[-1:])
    assert connect(server).http.get(f"/runs/{client.run}/rating/").status_code == 404


def test_a_settled_rating_is_held_against_an_earlier_one(client):
    ratings = [play_match(client, deal, ("won", "lost")[deal % 2])["after"] for deal in range(8)]
    assert f"Your rating is {ratings[-1]:,}." in you(client)
    now = play_match(client, 8, "won", "fox")["after"]
    assert f"Your rating is {now:,}, up from {ratings[-1]:,}." in you(client)
    now = [play_match(client, deal, "lost", "snail") for deal in (9, 10)][-1]["after"]
    assert f"Your rating is {now:,}, down from {ratings[-1]:,}." in you(client)


def test_scores_lead_again_after_five_games_alone(server, client):
    reached = play_match(client, 0, "won")["after"]
    for seed in range(5):
        assert rating(client) == reached
        server.skip(minutes=1)
        finish(client, 0, seed=seed)
    assert rating(client) is None
    assert f"A good match for your rating of {reached:,}." in you(client)
    assert len(charted(client)) == 5


def test_leaving_a_match_counts_as_losing_it(server, client, connect):
    loser = connect(server)
    lost = play_match(loser, 0, "lost")["after"]
    client.play(open_match(client, 0, "lost")[:-1])
    assert rating(client) is None
    assert play_match(client, 1, "won")["before"] == lost
    waiter = connect(server)
    waiter.play(open_match(waiter, 0, "lost")[:1])
    server.skip(days=1, minutes=1)
    assert rating(waiter) == lost


def test_help_and_pieces_met_before_cannot_raise_it_and_excuse_no_loss(client):
    start = play_match(client, 0, "lost")["after"]
    client.play(open_match(client, 0, "won"))
    assert rating(client) == start
    for deal, outcome in enumerate(("won", "tied", "lost"), start=1):
        moves = open_match(client, deal, outcome, "fox")
        client.play([moves[0], "hint", *moves[1:]])
        told = client.http.get(f"/runs/{client.run}/rating/").json()
        assert told["counted"] == (outcome == "lost") == (told["after"] < start)
    assert beaten(client) == []


def test_the_roster_says_what_an_opponent_is_worth(server, connect):
    def first_rating(opponent, **claimed):
        return play_match(connect(server), 0, "won", opponent, **claimed)["after"]

    snail, coach = first_rating("snail"), first_rating("coach")
    assert first_rating("snail", rating=1_900) == snail < coach == first_rating("coach", rating=None)
    assert first_rating("snail", id="retired", rating=9_999) == coach


def test_a_match_of_another_length_is_not_rated(client):
    client.send(match_opening(0, hands=6))
    client.play(Bot(seed=0, hands=6).careful(18))
    assert client.http.get(f"/runs/{client.run}/rating/").json()["counted"] is False
    assert (rating(client), beaten(client)) == (None, [])


def test_each_edition_has_its_own(client):
    classic = play_match(client, 0, "won", "coach")["after"]
    streak = play_match(client, 0, "lost", "crab", "streak")
    assert streak["before"] is None
    assert (rating(client, "?edition=classic"), rating(client, "?edition=streak")) == (
        classic,
        streak["after"],
    )


def test_linking_and_importing_in_any_order_give_the_rating_of_one_device(server, connect):
    alone, phone, tablet, one, other = (connect(server) for _ in range(5))
    for deal, (outcome, opponent) in enumerate([("won", "crab"), ("lost", "fox"), ("lost", "duck")]):
        server.skip(minutes=5)
        play_match(alone, deal, outcome, opponent)
        play_match((phone, tablet)[deal % 2], deal, outcome, opponent)
    files = [export(device).content for device in (phone, tablet)]
    for newcomer, order in ((one, files), (other, files[::-1])):
        for file in (*order, order[0]):
            upload(newcomer, file).raise_for_status()
    link(tablet, phone)
    for device in (phone, tablet, one, other):
        assert (charted(device), beaten(device)) == (charted(alone), ["crab"])
    assert len(charted(alone)) == 3
    server.manage("verify")


def test_a_group_sees_a_members_rating_unless_its_ranking_is_hidden(server, friend):
    group = make_group(server, friend, size=3)
    (ann, ben, cai), page = group.members, f"{group.path}members/2/"
    assert "sees your name, your ratings" in friend().reads(group.invitation)
    assert "Rating" not in cai.reads(page)
    shown = (
        f"Classic Still settling {play_match(ben, 0, 'won')['after']:,} Ratings are measured against model"
    )
    assert shown in cai.reads(page)
    group.change("hide-table")
    assert [shown in each.reads(page) for each in (ann, ben, cai)] == [True, True, False]


def test_a_ladder_shows_only_its_next_goal_and_never_ends():
    steps = [next_goal(done, 100) for done in (0, 99, 100, 249, 250, 10**6)]
    assert steps == [(0, 100), (0, 100), (1, 250), (1, 250), (2, 500), (13, 2_500_000)]


def test_goals_count_all_editions_and_outlast_losses_and_undo(server, friend):
    def goals():
        rows = re.findall(r'data-ladder="(\w+)".*?max="(\d+)" value="(\d+)"', you(player), re.S)
        return {name: (int(done), int(target)) for name, target, done in rows}

    player = friend()
    for deal in range(4):
        play_match(player, deal, "won")
    assert goals()["wins"] == (4, 5)
    play_match(player, 0, "won", "crab", "streak")
    play_match(player, 5, "lost")
    player.finish_daily()
    before = goals()
    assert before | {"lines": 0} == {"wins": (5, 10), "days": (1, 5), "puzzles": (0, 10), "lines": 0}
    assert before["lines"][0] >= 5
    assert "Goals Reached: 1" in words(you(player))
    player.play(["undo"] * 10)
    server.skip(days=9)
    assert goals() == before
