import io
import re

import pytest
from PIL import Image

from tests.server.forms import said
from tests.support.setups import SOLUTION, play_setup
from tests.support.width import sampled
from tests.together.helpers import EMPTY_BOARD_COLOURS, colours_on_board, playing

LONG_NAME = "A name of far more than 24 characters"


def test_a_challenge_opens_the_same_deal_with_the_stored_score_and_keeps_the_visitors_run(friend):
    owner, visitor = friend("Tile Owl"), friend()
    score = playing(owner, edition="streak", seed=41).state["score"]
    link = owner.share("challenge")
    own, own_run = playing(visitor, edition="streak", seed=5), visitor.run
    boot = visitor.boot(f"{link}?score=1&seed=2")
    assert [boot["session"][key] for key in ("edition", "seed", "seq")] == ["streak", 41, 0]
    assert (boot["extras"]["target"], boot["extras"]["challenger"]) == (score, "Tile Owl")
    assert owner.run not in visitor.http.get(link).text
    visitor.play(visitor.sit(link).careful(2))
    assert visitor.boot(link)["session"]["seq"] == 2
    assert visitor.boot(f"/runs/{own_run}/")["session"]["state"] == own.state
    owner.revoke("challenge")
    assert visitor.http.get(link).status_code == 404


def test_a_challenge_shows_nothing_of_later_play_and_is_no_watch_link(friend):
    owner, visitor = friend(), friend()
    bot = playing(owner)
    link, score = owner.share("challenge"), bot.state["score"]
    assert colours_on_board(visitor, link) > EMPTY_BOARD_COLOURS
    owner.play(bot.careful(2))
    assert colours_on_board(visitor, link) == EMPTY_BOARD_COLOURS
    assert visitor.boot(link)["extras"]["target"] == score
    assert visitor.http.get(link.replace("challenge", "watch")).status_code == 404


def test_todays_daily_has_no_challenge_link_even_through_a_fork(site, friend):
    player = friend()
    player.finish_daily()
    attempt = player.run
    player.open(fork={"run": attempt, "seq": 3})
    for run in (attempt, player.run):
        assert player.post(f"/runs/{run}/share/", action="make challenge").status_code == 400
    site.next_day()
    assert friend().http.get(player.share("challenge")).status_code == 200


def test_only_its_player_can_share_or_revoke_a_run(friend):
    owner, stranger = friend(), friend("Stranger")
    playing(owner)
    link = owner.share("watch")
    for action in ("make challenge", "revoke watch"):
        assert stranger.post(f"/runs/{owner.run}/share/", action=action).status_code == 404
    assert stranger.poll(f"/watchers/{owner.run}/")["parts"] == {}
    assert stranger.http.get(link).status_code == 200


def test_a_run_that_is_left_unfinished_becomes_a_replay_until_it_is_played_again(site, friend):
    owner, watcher = friend(), friend()
    bot = playing(owner)
    link = owner.share("watch")
    site.skip(minutes=4)
    assert not watcher.poll(link)["data"]["live"]
    owner.play(bot.careful(1))
    assert watcher.poll(link)["data"]["live"]


@pytest.mark.parametrize("edition", ["classic", "grand"])
def test_a_watch_page_names_a_picture_of_its_board(site, friend, edition):
    owner, chat_app = friend(), friend()
    playing(owner, 20, edition=edition)
    link = owner.share("watch")
    assert f'property="og:image" content="{site.url}{link}board.png"' in chat_app.http.get(link).text
    assert colours_on_board(chat_app, link) > EMPTY_BOARD_COLOURS


@sampled("language", ["ru", "ja", "ar", "fr"], 1, 3)
def test_each_kind_of_link_has_a_picture_of_its_own_where_the_font_lacks_its_words(friend, language):
    owner, chat_app = friend("Кот 猫 قط"), friend()

    def beside_the_board(kind):
        answer = chat_app.http.get(f"{owner.share(kind)}board.png", headers={"Accept-Language": language})
        return Image.open(io.BytesIO(answer.content)).crop((630, 0, 1200, 630)).tobytes()

    playing(owner)
    pictures = [beside_the_board("watch"), beside_the_board("challenge")]
    for moves in (SOLUTION[:1], SOLUTION):
        play_setup(owner, moves)
        pictures.append(beside_the_board("watch"))
    owner.finish_daily()
    pictures.append(beside_the_board("watch"))
    assert len(set(pictures)) == len(pictures)


def test_a_script_makes_a_challenge_only_of_the_players_own_run_from_this_site(friend):
    owner, other = friend(), friend()
    score = playing(owner).state["score"]
    make = f"/runs/{owner.run}/challenge/"
    assert owner.http.post(make, headers={"Origin": "http://other.test"}).status_code == 403
    assert other.http.post(make).status_code == 404
    assert "/challenge/" not in owner.http.get(f"/runs/{owner.run}/share/").text
    assert owner.http.post(make).status_code == 204
    link = re.search(r"/challenge/[\w-]+/", owner.http.get(f"/runs/{owner.run}/share/").text)[0]
    theirs, own = (player.boot(link)["extras"] for player in (other, owner))
    assert (theirs["target"], "isOwnChallenge" in theirs, own["isOwnChallenge"]) == (score, False, True)
    owner.finish_daily()
    assert owner.http.post(f"/runs/{owner.run}/challenge/").status_code == 400


def test_a_long_name_stays_in_its_field_and_does_not_keep_a_run_shared(friend):
    player = friend("Short")
    player.open()
    watch = player.share("watch")
    page = player.post(f"/runs/{player.run}/share/", action="revoke watch", name=f"{LONG_NAME}<b>")
    assert "up to 24 characters" in said(page)
    assert f'value="{LONG_NAME}&lt;b&gt;"' in page.text
    assert player.http.get(watch).status_code == 404
