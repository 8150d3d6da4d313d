import io

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from tests.support.bot import Bot
from tests.support.friend import words


def playing(player, count=6, **run):
    bot = Bot(**run)
    player.open(**run)
    player.play(bot.careful(count))
    return bot


def colours_on_board(visitor, link):
    picture = Image.open(io.BytesIO(visitor.http.get(f"{link}board.png").raise_for_status().content))
    assert picture.size == (1200, 630)
    return len(picture.crop((60, 60, 570, 570)).getcolors())


EMPTY_BOARD_COLOURS = 2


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


def test_a_late_watcher_converges_and_learns_no_id_or_token(friend):
    owner, watcher = friend(), friend()
    bot = playing(owner)
    link = owner.share("watch")
    feed = watcher.follow(link)
    feed.socket.send('{"type": "command", "op": "restart"}')
    ids = [reply["id"] for reply in owner.play(bot.careful(4) + bot.play("undo") + bot.careless())]
    feed.until(lambda feed: feed.data["seq"] == owner.seq)
    assert (feed.data["position"]["board"], feed.data["live"]) == ("".join(bot.state["board"]), False)
    moves = watcher.http.get(f"{link}moves/")
    assert len(moves.json()["commands"]) == len(bot.commands)
    seen = feed.heard + moves.text + watcher.http.get(link).text + str(watcher.poll(link))
    secrets = [owner.run, owner.open(owner.run)["player"], owner.cookie.partition("=")[2], *ids]
    assert [secret for secret in secrets if secret in seen] == []


def test_a_run_that_is_left_unfinished_becomes_a_replay_until_it_is_played_again(site, friend):
    owner, watcher = friend(), friend()
    bot = playing(owner)
    link = owner.share("watch")
    site.skip(minutes=4)
    assert not watcher.poll(link)["data"]["live"]
    owner.play(bot.careful(1))
    assert watcher.poll(link)["data"]["live"]


def test_revoking_cuts_off_an_open_watcher_and_a_new_link_differs(friend):
    owner, watcher = friend(), friend()
    playing(owner)
    link = owner.share("watch")
    feed = watcher.follow(link)
    owner.revoke("watch")
    assert feed.until(lambda feed: feed.is_over).data == {"gone": True}
    with pytest.raises(ConnectionClosed):
        feed.socket.recv(10)
    assert owner.share("watch") != link
    assert [watcher.http.get(link + end).status_code for end in ("", "moves/", "board.png")] == [404] * 3


def test_the_player_sees_how_many_others_watch(site, friend):
    owner, by_socket, by_polling, cookieless = friend(), friend(), friend(), friend()
    playing(owner)
    link, count = owner.share("watch"), owner.follow(f"/watchers/{owner.run}/")
    owner.follow(link)
    del cookieless.http.headers["Cookie"]
    for poller in (by_polling, cookieless) * 3:
        poller.poll(link)
    by_socket.follow(link)
    count.until_it_says("watchers", "2 watching")
    by_socket.disconnect()
    count.until_it_says("watchers", "1 watching")
    site.skip(seconds=30)
    assert words(owner.poll(f"/watchers/{owner.run}/")["parts"]["watchers"]) == "0 watching"


def test_a_daily_run_is_hidden_until_the_watcher_has_finished_that_deal(site, friend, today):
    owner, watcher = friend(), friend()
    owner.finish_daily()
    link = owner.share("watch")
    site.next_day()
    watcher.finish_daily()
    assert "No spoilers" in watcher.reads(link)
    assert watcher.http.get(f"{link}moves/").status_code == 404
    assert watcher.follow(link).data == watcher.poll(link)["data"] == {"gone": True}
    assert colours_on_board(watcher, link) == EMPTY_BOARD_COLOURS
    watcher.play(watcher.sit(f"/daily/classic/?day={today}").careless())
    assert watcher.follow(link).data["seq"] == owner.seq


@pytest.mark.parametrize("edition", ["classic", "grand"])
def test_a_watch_page_names_a_picture_of_its_board(site, friend, edition):
    owner, chat_app = friend(), friend()
    playing(owner, 20, edition=edition)
    link = owner.share("watch")
    assert f'property="og:image" content="{site.url}{link}board.png"' in chat_app.http.get(link).text
    assert colours_on_board(chat_app, link) > EMPTY_BOARD_COLOURS


def test_a_watcher_who_stops_reading_holds_up_nobody_and_has_no_backlog_of_moves(friend):
    owner = friend()
    bot = playing(owner)
    link = owner.share("watch")
    slow, quick = friend().follow(link, max_queue=1), friend().follow(link)
    owner.play(bot.play(*["hint"] * 1000) + bot.careful(3))
    for feed in (quick, slow):
        feed.until(lambda feed: feed.data["seq"] == owner.seq, frames=500)
    assert slow.data == quick.data
