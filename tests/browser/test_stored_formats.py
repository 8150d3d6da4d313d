import json
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import GamePage
from tests.formats.checks import FORMAT_1, FORMAT_2, FORMAT_3, assert_holds, expected_of
from tests.support.process import wait_until
from tests.support.puzzles import PUZZLES


@pytest.fixture
def open_stored(new_device, sqlite_server):
    """Opens a tab in a browser that has a format's storage, and no cookie."""

    def open_(folder):
        stored = json.loads((folder / "browser.json").read_text())
        items = [{"name": name, "value": value} for name, value in stored["localStorage"].items()]
        origin = {"origin": sqlite_server.url, "localStorage": items}
        return stored, GamePage(new_device(storage_state={"cookies": [], "origins": [origin]}).new_page())

    return open_


def test_a_browser_that_stored_format_1_resumes_and_uploads_its_unsent_moves(open_stored, sqlite_server):
    stored, game = open_stored(FORMAT_1)
    game.visit(sqlite_server.url).expect_state(stored["state"])
    expect(game.page.locator("html")).to_have_attribute("data-theme", "dark")
    game.expect_save()
    assert sqlite_server.sql("SELECT seq FROM game_run WHERE uuid = %s", [game.run]) == [(stored["seq"],)]


def test_a_browser_that_stored_format_2_keeps_its_puzzles_and_sends_what_waited(open_stored, sqlite_server):
    stored, game = open_stored(FORMAT_2)
    expected, unsent, page = expected_of(FORMAT_2), stored["unsent"], game.page
    page.goto(f"{sqlite_server.url}/puzzles/")
    for puzzle, mark in zip(PUZZLES, ("first-try", "solved"), strict=False):
        expect(page.locator(f'a[data-puzzle="{puzzle["id"]}"]')).to_have_attribute("data-solved", mark)
    expect(page.locator("main")).to_contain_text("Level 2")

    def has_arrived():
        solved = sqlite_server.sql("SELECT seq FROM game_run WHERE uuid = %s AND solved = 2", [unsent["run"]])
        return solved == [(unsent["seq"],)] and sqlite_server.sql(
            "SELECT id FROM game_ownpuzzle WHERE code = %s", [unsent["code"]]
        )

    wait_until(has_arrived, "the ending that was solved offline")
    # In another browser, as this one has handed its runs to a server that knows of no challenge.
    _, game = open_stored(FORMAT_2)
    challenge = expected["challenge"]["run"]
    game.visit(f"{sqlite_server.url}/runs/{challenge}/").expect_state(expected["runs"][challenge]["state"])
    expect(game.page.locator("[data-extra=target] dd")).to_have_text("35")


@pytest.mark.parametrize("has_site", [True, pytest.param(False, marks=pytest.mark.wide)])
def test_a_browser_that_stored_format_3_sends_each_players_moves_as_theirs(
    new_device, start_server, connect, has_site
):
    """Without the site's data, it is a server that has never heard of either player."""
    stored, expected = json.loads((FORMAT_3 / "browser.json").read_text()), expected_of(FORMAT_3)
    server = start_server(start=not has_site)
    if has_site:
        shutil.copytree(FORMAT_3 / "data", server.data_dir)
        server.start()
    items = [{"name": name, "value": value} for name, value in stored["localStorage"].items()]
    device = new_device(
        storage_state={"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
    )
    device.add_cookies([cookie | {"url": server.url} for cookie in stored["cookies"]])
    game = GamePage(device.new_page())
    *_, (latest, unsent) = stored["unsent"].items()
    game.visit(f"{server.url}/runs/{latest}/").expect_state(unsent["state"])
    for name, value in (("data-theme", "dark"), ("lang", "de")):
        expect(game.page.locator("html")).to_have_attribute(name, value)
    expect(game.page.locator("[data-rival-score]")).to_be_visible()
    for run, unsent in stored["unsent"].items():
        arrived = ("SELECT 1 FROM game_run WHERE uuid = %s AND seq = %s", [run, unsent["seq"]])
        wait_until(partial(server.sql, *arrived), f"the moves of {unsent['by']}")
        owner = connect(server, "http", cookie=expected["cookies"][unsent["by"]])
        assert_holds(owner.open(run)["state"], unsent["state"])
