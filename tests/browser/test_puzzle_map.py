"""The map of puzzles in a browser: its marks, Back, the own list, and no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import open_panel
from tests.browser.audits import layout_faults
from tests.browser.faults import come_online, install, player_of
from tests.browser.game_page import PHONE, GamePage
from tests.support.process import wait_until
from tests.support.puzzles import (
    PUZZLES,
    code_of,
    keep_own,
    marks_on_map,
    numbered_setup,
    own_codes,
    solution_of,
)
from tests.support.setups import SOLUTION, play_setup, two_gaps


def tile(page, puzzle):
    return page.locator(f'a[data-puzzle="{puzzle["id"]}"]')


def solve_on(page, solution):
    game = GamePage(page)
    page.locator("[data-board][data-run]").wait_for()
    game.play(solution)
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "solved")
    return game


def test_the_map_is_fresh_after_back_and_an_ending_leaves_it_when_solved_or_dismissed(
    open_game, sqlite_server, connect
):
    player, codes = connect(sqlite_server), [code_of(numbered_setup(number)) for number in range(3)]
    for code in codes:
        keep_own(player, code)
    page = open_game("/", player=player, size=PHONE).page
    page.locator(".sections").get_by_role("link", name="Puzzles").click()
    tile(page, PUZZLES[0]).click()
    solve_on(page, solution_of(PUZZLES[0]))
    page.goto(f"{sqlite_server.url}/puzzles/")
    expect(tile(page, PUZZLES[0])).to_have_attribute("data-solved", "first-try")
    expect(tile(page, PUZZLES[0])).to_have_accessible_name("Finish a line · 1, solved on the first try")

    endings = page.locator(".own-puzzles li")
    endings.first.get_by_role("button").click()
    expect(endings.first.get_by_role("link")).to_be_focused()
    endings.first.get_by_role("link").press("Enter")
    solve_on(page, SOLUTION)
    page.evaluate("history.back()")
    expect(page.get_by_role("button", name="Back to page")).to_be_hidden()
    page.evaluate("history.back()")
    expect(endings).to_have_count(1)
    expect(tile(page, PUZZLES[1])).to_have_attribute("aria-current", "step")
    wait_until(lambda: own_codes(player) == codes[:1], "the server's list")


def test_after_one_visit_the_map_any_puzzle_a_link_and_endless_open_offline_and_catch_up(installable):
    game, proxy = installable
    page = game.page
    page.goto(f"{proxy.url}/puzzles/")
    install(game)
    proxy.go_down()
    page.reload()
    expect(page.locator("a[data-puzzle]:visible")).to_have_count(12)
    page.locator(".chapters summary").last.click()
    tile(page, PUZZLES[-1]).click()
    solve_on(page, solution_of(PUZZLES[-1]))
    page.goto(f"{proxy.url}/puzzles/shared/{code_of(numbered_setup(1))}/")
    solve_on(page, SOLUTION)
    page.goto(f"{proxy.url}/puzzles/shared/{code_of(numbered_setup(1))[:-1]}/")
    expect(page.get_by_role("heading", name="link is damaged")).to_be_visible()
    made = game.visit(f"{proxy.url}/puzzles/endless/").run
    game.reload()
    assert game.run == made
    page.goto(f"{proxy.url}/puzzles/")
    expect(page.locator("a[data-solved]")).to_have_attribute("data-puzzle", PUZZLES[-1]["id"])
    expect(page.locator(".chapters [open] [aria-current]")).to_have_count(1)

    proxy.mend()
    come_online(game)
    with player_of(game, proxy.server) as player:
        wait_until(lambda: marks_on_map(player)[PUZZLES[-1]["id"]] == "first-try", "the server's mark")


@pytest.mark.wide
def test_a_puzzle_solved_offline_is_sent_from_a_game_and_found_in_history(
    open_game, connect, sqlite_server, start_proxy
):
    player, proxy = connect(sqlite_server), start_proxy(websockets="refuse")
    dealt = player.open()["run"]
    player.play(["hint"])
    play_setup(player, SOLUTION[:1], two_gaps(goal={"kind": "sweep"}))
    play_setup(player, [])
    game = open_game(f"/runs/{player.run}/", server=proxy, player=player, size=PHONE)
    device = game.page.context
    device.route("**/api/play/**", lambda route: route.abort())
    game.play(SOLUTION[:1])
    game.reload()
    game.play(SOLUTION[1:])
    game.expect_save("local")

    device.unroute("**/api/play/**")
    game.visit(proxy.url)
    assert game.run == dealt
    game.expect_save()
    assert player.open(player.run)["state"]["outcome"] == "solved"
    panel = open_panel(game, "History")
    expect(panel.locator(".badges").first).to_have_text("Solved on the first try")
    panel.get_by_role("link", name="See all 2").click()
    expect(panel.locator(".badges")).to_have_text(["Solved on the first try", "Not solved"])
    assert layout_faults(game.page) == []
