import json

from playwright.sync_api import expect

from tests.browser.game_page import GamePage
from tests.support.editions import ROOT


def test_a_browser_that_stored_format_1_resumes_and_uploads_its_unsent_moves(new_device, sqlite_server):
    stored = json.loads((ROOT / "tests/formats/1/browser.json").read_text())
    items = [{"name": name, "value": value} for name, value in stored["localStorage"].items()]
    origin = {"origin": sqlite_server.url, "localStorage": items}
    device = new_device(storage_state={"cookies": [], "origins": [origin]})
    game = GamePage(device.new_page()).visit(sqlite_server.url)
    game.expect_state(stored["state"])
    expect(game.page.locator("html")).to_have_attribute("data-theme", "dark")
    game.expect_save()
    assert sqlite_server.sql("SELECT seq FROM game_run WHERE uuid = %s", [game.run]) == [(stored["seq"],)]
