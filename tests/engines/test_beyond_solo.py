"""A puzzle and a room, from the way in to the result."""

import pytest

from tests.support.bot import Bot
from tests.support.clocked import clocked_server
from tests.support.friend import Friend
from tests.support.puzzles import PUZZLES, address_of, solution_of
from tests.support.room_actions import act, open_room, results


@pytest.fixture
def site(request):
    with clocked_server(request, "sqlite") as server:
        yield server


@pytest.mark.wide
def test_a_puzzle_is_hinted_solved_and_marked_on_the_map(tab, sqlite_server):
    puzzle = PUZZLES[2]
    tab.visit(sqlite_server.url + address_of(puzzle))
    tab.expect(".goal h2")
    tab.press("h")
    tab.expect("[data-hint]")
    tab.press("Escape")
    for placement in solution_of(puzzle):
        tab.key(*placement)
    tab.expect_words(".result", "Solved")
    tab.expect("[data-save=saved]")
    tab.visit(f"{sqlite_server.url}/puzzles/")
    tab.expect(f"[data-puzzle='{puzzle['id']}'][data-solved]")


@pytest.mark.wide
def test_a_room_is_joined_by_its_code_played_and_shown_on_its_screen(tab, site):
    with Friend(site) as host, Friend(site, "Rival") as rival:
        room = open_room(host, rival)
        tab.visit(f"{site.url}{room}screen/")
        tab.expect_words(".wall", "Rival")
        tab.save_screenshot("lobby")
        code = tab.evaluate("document.querySelector('.room-code').textContent")
        tab.browser.resize(460, 800)
        tab.visit(f"{site.url}/join/{code.lower()}/")
        tab.click("[name=name]")
        tab.press(*"owl", "Enter")
        tab.expect_words(".own-name", "owl")

        act(host, room, "start")
        site.skip(seconds=5)
        host.post(room)  # The feeds' timers do not follow a clock that jumps.
        bot = Bot(seed=rival.sit(room).run.seed, mode="pure")
        tab.expect_words(".rivals", "Rival")
        tab.play(bot, 2, tab.key)
        tab.expect("[data-save=saved]")
        tab.save_screenshot("racing")

        site.skip(hours=1)
        assert results(host, room)[0] == [1, "owl", bot.state["score"], bot.state["score"]]
        tab.browser.resize(1280, 800)
        tab.visit(f"{site.url}{room}screen/")
        tab.expect_words(".podium", "owl")
        tab.wait_for("document.getAnimations().every(({ playState }) => playState !== 'running')")
