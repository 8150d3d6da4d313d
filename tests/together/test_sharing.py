import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.friend import words
from tests.support.process import PATIENCE
from tests.together.helpers import EMPTY_BOARD_COLOURS, colours_on_board, playing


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


def test_revoking_cuts_off_an_open_watcher_and_a_new_link_differs(friend):
    owner, watcher = friend(), friend()
    playing(owner)
    link = owner.share("watch")
    feed = watcher.follow(link)
    owner.revoke("watch")
    assert feed.until(lambda feed: feed.is_over).data == {"gone": True}
    with pytest.raises(ConnectionClosed):
        feed.socket.recv(PATIENCE)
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


def test_a_watcher_who_stops_reading_holds_up_nobody_and_has_no_backlog_of_moves(friend):
    owner = friend()
    bot = playing(owner)
    link = owner.share("watch")
    slow, quick = friend().follow(link, max_queue=1), friend().follow(link)
    owner.play(bot.play(*["hint"] * 1000) + bot.careful(3))
    for feed in (quick, slow):
        feed.until(lambda feed: feed.data["seq"] == owner.seq, frames=500)
    assert slow.data == quick.data
