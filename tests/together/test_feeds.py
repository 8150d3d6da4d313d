import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.forms import said
from tests.support.friend import BOARD, ranking
from tests.together.helpers import MARKUP


def test_a_score_is_private_until_posted_and_the_board_follows_live(friend):
    player, onlooker = friend(), friend()
    feed = onlooker.follow(re.search(r'data-feed="/feed(.*?)"', onlooker.http.get(BOARD).text)[1])
    assert said(player.post(BOARD)) == "Finish this day’s game first."
    score = player.finish_daily().state["score"]
    assert onlooker.board() == []
    player.post(BOARD, name="Tile Owl", score=99_999)
    assert ranking(feed.until_it_says("entries", "Tile Owl").parts["entries"]) == [f"1 Tile Owl {score}"]
    assert f"{score} points" in player.reads(BOARD)
    player.post(BOARD, action="withdraw")
    feed.until_it_says("entries", "No scores yet")


def test_a_feed_of_nothing_ends_at_once(friend):
    visitor = friend()
    for path in ("/race/none/", "/watch/none/", "/watchers/none/", "/daily/none/", f"/daily/{'9' * 5000}/"):
        assert visitor.follow(path).is_over
        assert visitor.poll(path)["last"]
    assert visitor.http.get("/feed/other/none/").status_code == 404
    with pytest.raises(ConnectionClosed):
        visitor.follow("/other/none/")


def test_a_name_stays_text_in_pages_pushes_and_previews_and_is_not_logged(site, friend):
    player, other = friend(MARKUP), friend()
    player.finish_daily()
    player.post(BOARD)
    player.open()
    watch, challenge, race = player.share("watch"), player.share("challenge"), player.open_lobby()
    shown = [other.http.get(path).text for path in (BOARD, watch, challenge, race)]
    shown += [player.http.get(path).text for path in ("/together/", f"/runs/{player.run}/share/")]
    shown += [other.follow(watch).parts["watched"], other.follow(race).parts["racers"]]
    for markup in shown:
        assert "&quot;&gt;&lt;img src=x&gt;{{7}}&amp;" in markup
        assert "<img src=x" not in markup
    assert "src=x" not in site.log
