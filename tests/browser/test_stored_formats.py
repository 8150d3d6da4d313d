import json

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import GamePage
from tests.formats.checks import FORMAT_1, FORMAT_2, expected_of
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
