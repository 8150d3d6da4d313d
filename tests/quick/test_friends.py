"""Friends: one form to play live, and the way back to a player's races and links."""

import re

import pytest

from game.together.share.links import LINKS_LISTED
from tests.support.bot import Bot
from tests.support.friend import DAILY, words
from tests.support.room_actions import begin_round, open_room, room_at
from tests.together.helpers import EMPTY_BOARD_COLOURS, colours_on_board, playing


def live_form(page):
    """What a browser would send, and whether the options are open."""
    (form,) = re.findall(r'<form class="card live-form".*?</form>', page, re.DOTALL)
    sent = dict(re.findall(r'type="number".*?name="(\w+)" value="(\w*)"', form))
    sent |= dict.fromkeys(re.findall(r'name="(\w+)" checked', form), "on")
    chosen = re.search(r'value="(\w+)" selected', form) or re.search(r'<option value="(\w+)"', form)
    return sent | {"edition": chosen[1]}, bool(re.search("<details[^>]* open", form))


def test_one_form_starts_a_quick_race_in_the_players_own_game_and_opened_hosts_a_room(friend):
    player = friend()
    player.play(player.sit("/play/burst/").careful(1))
    made = []
    for path in ("/together/", "/races/new/"):
        sent, is_open = live_form(player.http.get(path).text)
        room = room_at(player.post("/races/", **sent).headers["location"])
        made.append((is_open, sent["edition"], bool(room.race.host_id), room.race.seats, room.race.rounds))
    assert made == [(False, "burst", False, 8, 1), (True, "classic", True, 40, 3)]


def test_a_refused_form_comes_back_open_as_it_was_typed(friend):
    typed = {"edition": "boxes", "seats": "4", "minutes": "99", "rounds": "2", "friendly_names": "on"}
    refusal = friend().post("/races/", **typed)
    assert (refusal.status_code, live_form(refusal.text)) == (400, (typed, True))


def test_friends_has_no_copy_of_the_daily_and_offers_the_latest_game_that_can_be_sent(friend):
    player = friend()
    playing(player)
    sendable = player.run
    player.finish_daily()
    page = player.http.get("/together/").text.partition("<main")[2]
    assert DAILY not in page
    assert re.findall(r"/runs/(.*?)/share/", page) == [sendable]


def test_every_link_can_be_found_again_by_its_maker_alone(friend):
    player, runs = friend(), []
    for seed in range(LINKS_LISTED // 2 + 1):
        playing(player, 1, seed=seed)
        runs = [player.run] * 2 + runs
        player.share("watch")
        player.share("challenge")
    pages = "".join(player.http.get("/your-links/", params={"page": number}).text for number in (1, 2))
    assert re.findall(r"/runs/(.*?)/share/", pages) == runs
    assert ["/your-links/" in each.http.get("/together/").text for each in (player, friend())] == [
        True,
        False,
    ]
    assert "No links yet" in friend().reads("/your-links/")


def zen_game(player):
    player.open(mode="zen")
    bot = Bot(mode="zen")
    player.play(bot.careful(30))
    return str(bot.state["score"])


def test_a_zen_game_has_no_challenge_and_shows_no_score_where_it_is_shared(friend):
    player = friend()
    score = zen_game(player)
    panel = f"/runs/{player.run}/share/"
    refusal = player.post(panel, action="make challenge")
    assert (refusal.status_code, "no score to beat" in refusal.text) == (400, True)
    assert player.http.post(f"/runs/{player.run}/challenge/").status_code == 400
    assert "data-hides-score" in friend().http.get(player.share("watch")).text
    assert "make challenge" not in player.http.get(panel).text
    for path in (panel, "/together/", "/your-links/"):
        assert not re.search(rf"\b{score} point", player.reads(path))


def test_a_challenge_that_was_once_made_on_a_zen_game_gives_its_pieces_and_no_score(site, friend):
    player, visitor = friend(), friend()
    score = zen_game(player)
    token = player.share("watch").split("/")[2]
    site.sql("UPDATE game_share SET kind='challenge' WHERE token=%s", [token])
    link = f"/challenge/{token}/"
    boot = visitor.boot(link)
    assert (boot["session"]["mode"], boot["session"]["seed"]) == ("zen", Bot().run.seed)
    assert not boot.get("extras")
    assert colours_on_board(visitor, link) == EMPTY_BOARD_COLOURS
    panel = player.http.get(f"/runs/{player.run}/share/").text
    assert "revoke challenge" in panel and score not in words(panel).split()


@pytest.mark.parametrize(("edition", "has_boxes"), [("burst", False), ("boxes", True)])
def test_burst_and_boxes_can_be_sent_watched_and_raced(site, friend, edition, has_boxes):
    host, one, other = friend(), friend(), friend()
    sent = one.sit(f"/play/{edition}/")
    one.play(sent.careful(9))
    challenge = other.boot(one.share("challenge"))
    assert (challenge["session"]["edition"], challenge["extras"]["target"]) == (edition, sent.state["score"])
    assert other.boot(one.share("watch"))["first"]["position"]["score"] == sent.state["score"]
    room = open_room(host, one, other, edition=edition)
    begin_round(site, host, room)
    racing = one.sit(room)
    one.play(racing.careful(9))
    assert room_at(room).table[0][1].score == racing.state["score"]
    assert ('class="inlay"' in host.http.get(f"{room}screen/").text) == has_boxes
    assert "everything matches" in site.manage("verify").stdout
