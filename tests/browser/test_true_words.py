"""The game page says what kind of game it shows before the first move."""

import msgspec
from playwright.sync_api import expect

from game.rules.edition import Edition
from tests.browser.faults import notice
from tests.server.forms import upload
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.export_files import export_file, saved_run


def test_a_daily_that_is_played_again_is_practice_from_the_start(open_game, site, friend):
    player = friend()
    player.finish_daily()
    game = open_game("/daily/classic/?again", server=site, player=player)
    expect(game.page.locator(".placed")).to_have_text("0 moves")
    expect(game.page.locator(".run-flags")).to_have_text("Practice")


def test_rules_from_a_file_are_called_so_and_new_game_leaves_them(open_game, site, friend):
    player, other = (
        friend(),
        Edition(msgspec.structs.replace(EDITIONS["classic"].rules, line_bonus=(999,) * 6)),
    )
    run = saved_run(Bot().careful(1), revision=other.revision)
    upload(player, export_file([run], {other.revision: msgspec.to_builtins(other.rules)})).raise_for_status()
    game = open_game(f"/runs/{run['run']}/", server=site, player=player)
    title = game.page.locator("h1 .edition-title")
    expect(title).to_have_text("Classic (other rules)")
    expect(notice(game)).to_contain_text("differ from this site")
    game.press("n")
    game.page.get_by_role("dialog").get_by_role("button", name="New game").click()
    expect(title).to_have_text("Classic")
    expect(game.page.locator(".placed")).to_have_text("0 moves")
