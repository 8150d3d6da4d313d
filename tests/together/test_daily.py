import re

from tests.server.forms import said
from tests.support.friend import BOARD, ranking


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
