"""How a run on a setup is saved and found again."""

from playwright.sync_api import expect

from tests.browser.around import open_panel
from tests.browser.audits import layout_faults
from tests.browser.game_page import PHONE
from tests.support.setups import SOLUTION, play_setup, two_gaps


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
