"""Links, rooms and dailies from formats 1 and 2, now that challenges are matches and rooms have tries."""

from datetime import datetime, timedelta

import pytest

from game import models
from tests.formats.checks import FORMAT_1, FORMAT_2, expected_of
from tests.support.clocked import ZONE
from tests.support.friend import Friend
from tests.support.room_actions import act, begin_round, results, score

pytestmark = [pytest.mark.wide, pytest.mark.usefixtures("verified")]


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=["1", "2"])
def player(request, site):
    site.empty()
    site.manage("restore", request.param / "site.blockfit-backup")
    last = max(models.Run.objects.values_list("touched", flat=True))
    site.set_time(datetime.fromtimestamp(last / 1000, ZONE) + timedelta(hours=1))
    with Friend(site) as returning:
        returning.cookie = returning.http.headers["Cookie"] = expected_of(request.param)["cookie"]
        yield returning


def test_a_newcomer_plays_an_old_challenge_as_a_match_against_its_score(site, player):
    share = models.Share.objects.get(kind="challenge")
    path = f"/challenge/{share.token}/"
    with Friend(site) as newcomer:
        extras = newcomer.boot(path)["extras"]
        bot = newcomer.sit(path)
        newcomer.http.post(extras["take"]).raise_for_status()
        newcomer.play(bot.careless())
        assert newcomer.open(newcomer.run)["match"]["rival"]["moves"]
        answer = models.Answer.objects.get()
        assert (extras["target"], answer.target, answer.score) == (
            share.score,
            share.score,
            bot.state["score"],
        )


def test_an_old_room_shows_its_results_and_can_be_played_again(site, player):
    race = f"/race/{models.Race.objects.get().token}/"
    before = results(player, race)
    assert len(before) > 1 and all(row[1] in player.reads(race) for row in before)
    rematch = act(player, race, "rematch")
    with Friend(site) as newcomer:
        act(newcomer, rematch, "join")
        begin_round(site, player, rematch)
        assert score(player, rematch, 3) > 0
    assert results(player, race) == before


def test_an_old_daily_keeps_its_run_and_ranking_and_every_page_opens(player):
    (daily,) = player.http.get("/data/export/").json()["together"]["dailies"]
    assert player.boot(f"/daily/classic/?day={daily['day']}")["session"]["run"] == daily["run"]
    assert any(row.endswith(str(daily["score"])) for row in player.board(daily["day"]))
    for path in ("/you/", "/together/", "/runs/", "/puzzles/", "/adventure/", "/opponents/", "/your-races/"):
        player.http.get(path).raise_for_status()
