"""What players see of a host's workers, restores and editions."""

import os
import signal

import pytest

from tests.browser.audits import layout_faults
from tests.browser.game_page import PHONE, GamePage
from tests.support.bot import Bot
from tests.support.forked_server import ForkedServer
from tests.support.own_editions import write_edition
from tests.support.width import sampled
from tests.support.workers import only_worker, workers_of

pytestmark = pytest.mark.motion


def open_tab(device, url):
    """Returns once its websocket has been answered, with the messages that it gets in `frames`."""
    tab = GamePage(device.new_page())
    tab.frames = []
    tab.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: tab.frames.append(text)))
    with tab.page.expect_websocket() as opened:
        tab.visit(url)
    if not tab.frames:
        opened.value.wait_for_event("framereceived")
    return tab


@pytest.mark.wide
def test_a_move_crosses_between_workers_and_killing_one_loses_nothing(start_server, new_device):
    server, bot = start_server("postgres", args=["--workers", 2]), Bot()
    first, second = workers_of(server)
    # Separate browsers with one cookie, so that only the server can carry a move between them.
    with only_worker(server, first):
        here = open_tab(new_device(), f"{server.url}/play/classic/?seed=7")
        here.play(bot.careful(1))
        here.expect_save()
    device = new_device()
    device.add_cookies(here.page.context.cookies())
    with only_worker(server, second):
        there = open_tab(device, f"{server.url}/")
    for mover, watcher in ((here, there), (there, here)):
        mover.play(bot.careful(1))
        watcher.expect_state(bot.state)
        assert any('"push":true' in frame for frame in watcher.frames)

    # The worker dies with moves that it has been sent and has not read.
    os.kill(first, signal.SIGSTOP)
    here.play(bot.careful(2))
    os.kill(first, signal.SIGKILL)
    here.expect_save()
    there.expect_state(bot.state)
    assert server.sql("SELECT uuid, seq FROM game_run") == [(here.run, 5)]


@pytest.mark.wide
def test_a_browser_resumes_its_run_after_a_move_to_postgresql(start_server, open_game, new_device, tmp_path):
    old, new, bot = start_server(), start_server("postgres", start=False), Bot()
    game = open_game(server=old)
    game.play(bot.careful(3))
    game.expect_save()
    old.manage("backup", tmp_path / "backup")
    cookie_only = new_device()
    cookie_only.add_cookies(game.page.context.cookies())
    backed_up = bot.state
    game.play(bot.careful(2))
    game.expect_save()
    game.page.goto("about:blank")
    old.stop()
    new.manage("restore", tmp_path / "backup")
    new.port = old.port
    new.start()

    fresh = GamePage(cookie_only.new_page()).visit(f"{old.url}/")
    fresh.expect_state(backed_up)
    # The browser that played sends again the moves that the backup missed.
    game.visit(f"{old.url}/")
    game.expect_state(bot.state)
    game.play(bot.careful(1))
    fresh.expect_state(bot.state)
    assert new.sql("SELECT uuid, seq FROM game_run") == [(game.run, 6)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    server = ForkedServer(tmp_path_factory.mktemp("site"), env={"BLOCKFIT_EDITIONS_DIR": str(folder)})
    server.editions = {size: write_edition(folder, f"own{size}", size) for size in (6, 16)}
    with server:
        yield server


@sampled("size", [6, 16], 1)
def test_a_hosts_own_edition_plays_and_fits_a_phone(size, site, open_game):
    bot = Bot(site.editions[size])
    game = open_game(f"/play/own{size}/?seed=7", server=site, size=PHONE, touch=True)
    game.piece = lambda slot: bot.edition.pieces[game.slot(slot).get_attribute("data-piece")]
    game.play(bot.careful(6))
    game.expect_state(bot.state)
    game.expect_save()
    assert bot.state["lines"] > 0
    assert site.sql("SELECT score FROM game_run WHERE uuid=%s", [game.run]) == [(bot.state["score"],)]
    assert any(piece.startswith("span") for piece in bot.state["hand"]), (
        "choose a seed that deals a long piece"
    )
    game.wait_for_animations()
    assert layout_faults(game.page) == []
