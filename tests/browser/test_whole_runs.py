import json

import pytest
from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.game_page import GamePage, visible_part
from tests.support.bot import Bot
from tests.support.width import by_width, sampled


def test_a_run_with_its_undo_and_redo_lines_survives_a_reload_and_a_restart(
    open_game, start_server, connect, backend
):
    server, bot = start_server(backend), Bot()
    player, placements, prepared = connect(server, "http"), bot.careless(), by_width(-3, 0)
    game = open_game(
        f"/runs/{store(player, played(0, *placements[:prepared]))}/", server=server, player=player
    )
    for number, placement in enumerate(placements[prepared:]):
        game.play([placement], by=("drag", "tap", "key")[number % 3])
    ending = bot.state
    game.expect_state(ending)
    expect(game.page.get_by_role("heading", name="Game over")).to_be_visible()

    game.play(bot.play(*["undo"] * 4))
    assert bot.state["drawn"] < ending["drawn"], "the undos must go back past a deal"
    game.expect_save()
    game.reload()
    game.expect_state(bot.state)

    # With nothing left in the browser, only the server can bring the run back.
    game.page.goto(f"{server.url}/healthz")
    game.page.evaluate("localStorage.clear()")
    server.restart()
    game.visit(server.url)
    game.expect_state(bot.state)
    game.play(bot.play(*["redo"] * 4))
    game.expect_state(ending)
    for _ in range(ending["placements"]):
        game.play(bot.play("undo"))
        assert game.state == visible_part(bot.state)
    expect(game.button("Undo")).to_be_disabled()
    game.expect_save()


@pytest.mark.motion
def test_the_page_plays_from_its_first_response_and_draws_before_any_answer(new_device, sqlite_server):
    page, sent = new_device().new_page(), []
    page.route_web_socket("**/ws/play/", lambda socket: socket.on_message(sent.append))
    game, bot = GamePage(page).visit(f"{sqlite_server.url}/play/classic/?seed=7"), Bot()
    bot.play((0, 2, 3))
    with game.dragging(0, 2, 3):
        # A listener added last runs in the same task as the game's own, so before any frame is drawn.
        page.evaluate(
            """() => addEventListener("pointerup", () => {
                 window.filledAtRelease = document.querySelectorAll("[data-filled]").length })"""
        )
    assert page.evaluate("filledAtRelease") == bot.state["score"]
    assert game.state == visible_part(bot.state)
    game.expect_save("saving")
    assert [json.loads(message)["type"] for message in sent] == ["open"]


def test_a_second_tab_follows_live_and_can_take_over(open_game, server):
    first, bot = open_game(server=server), Bot()
    second = first.another_tab()
    for tab in (first, second, first):
        tab.play(bot.careful(2) + bot.play("undo"))
        first.expect_state(bot.state)
        second.expect_state(bot.state)
    first.expect_save()
    second.expect_save()


@sampled("path", ["/", "/play/classic/?seed=7"])
def test_a_reload_resumes_the_first_classic_game_and_then_a_new_one(open_game, path):
    game = open_game(path)
    old, state = game.run, game.state
    expect(game.page).to_have_title("Classic · Block Fit")
    game.reload()
    assert (game.run, game.state) == (old, state)
    game.act("new")
    new, state = game.run, game.state
    game.reload()
    assert new != old
    assert (game.run, game.state) == (new, state)
