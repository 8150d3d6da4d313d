"""The figures, the menu's account of the game, passing your best, active time, pausing and the ending."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures, just_before, played, store
from tests.browser.game_page import PHONE, GamePage
from tests.browser.together import become
from tests.support.bot import Bot


def test_the_figures_and_the_menu_follow_the_run_and_survive_a_reload(resume_game):
    bot, clearing = just_before(lambda _, after: after["streak"] == 2, edition="streak")
    game = resume_game(bot, size=PHONE)
    flags = game.page.locator(".run-flags")
    expect(flags).to_have_text("First try")
    game.button("Menu").click()
    expect(game.page.get_by_role("dialog")).to_contain_text("you have used no undo or hints")
    game.press("Escape")
    game.play(bot.play(clearing, "undo", "redo"))
    game.expect_state(bot.state)
    expect(flags).to_have_text("First try, with undo")
    game.expect_save()
    game.player.open(game.run)
    game.player.play(["hint"])
    expect(flags).to_have_text("First try, with undo and hints")
    score = f"{bot.state['score']:,}"
    for _ in ("before a reload", "after it"):
        assert figures(game) == {"Score": score, "Best": score}
        expect(game.page.locator(".placed")).to_have_text(f"{bot.state['placements']} moves")
        expect(flags).to_have_text("First try, with undo and hints")
        game.reload()
    game.play(["restart"])
    game.reload()
    expect(flags).to_have_text("Practice")
    assert figures(game) == {"Score": "0", "Best": score}
    menu = game.open_menu()
    for words in ("Practice", "You have played these pieces before.", "0 moves", "00:00", "Saved"):
        expect(menu).to_contain_text(words, use_inner_text=True)


@pytest.fixture
def timed_game(new_device, connect, sqlite_server):
    """Opens a bot's run where time passes only through `game.wait(seconds)`, which returns the clock."""

    def open_(bot, ms=0):
        player, device = connect(sqlite_server), new_device()
        store(player, bot, ms)
        become(player, device)
        device.clock.install(time=0)
        device.clock.pause_at(3600)
        game = GamePage(device.new_page()).visit(sqlite_server.url)

        def wait(seconds):
            device.clock.run_for(int(seconds * 1000))
            return game.page.locator(".clock").text_content()

        game.wait = wait
        return game

    return open_


def set_hidden(game, is_hidden):
    game.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_time_starts_with_the_first_piece_held_and_stops_while_paused_hidden_or_behind_a_dialog(timed_game):
    game = timed_game(Bot())
    assert game.wait(3) == "00:00"
    game.press("1", "Escape")
    assert game.wait(2.5) == "00:02"
    game.press("p")
    assert game.wait(3) == "00:02"
    game.press("p")
    assert game.wait(2) == "00:04"
    set_hidden(game, True)
    assert game.wait(3) == "00:04"
    set_hidden(game, False)
    assert game.wait(1) == "00:05"
    game.press("1", "Enter", "n")
    assert game.wait(3) == "00:05"
    game.press("Escape")
    assert game.wait(1) == "00:06"
    game.reload()
    assert game.wait(0) == "00:06"


def test_time_shows_hours_from_an_hour_and_stops_at_an_ending(timed_game):
    game = timed_game(played(0, *Bot().careless(), "undo"), ms=3_598_500)
    assert game.wait(1) == "59:59"
    assert game.wait(1) == "1:00:00"
    game.press("y")
    assert game.wait(3) == "1:00:00"
    game.press("u")
    assert game.wait(1) == "1:00:01"


def test_a_pause_covers_the_board_and_tray_from_everyone_and_takes_no_move(resume_game):
    bot = played(4, "undo")
    game = resume_game(bot)
    points = game.centre_of(game.slot(bot.state["hand"].index(next(filter(None, bot.state["hand"])))))
    square = game.point(7.5, 2.5)
    game.act("pause")
    expect(game.board).to_be_hidden()
    expect(game.slot(0)).to_be_hidden()
    heard = game.page.get_by_role("main").aria_snapshot()
    assert "Paused" in heard and "gridcell" not in heard and "Piece 1" not in heard
    game.press("u", "y", "y", "h", "1", "f")
    game.page.mouse.click(*points)
    game.page.mouse.click(*square)
    assert game.held is None
    game.button("Resume").first.click()
    expect(game.board).to_be_visible()
    game.expect_state(bot.state)


@pytest.mark.wide
def test_an_ending_says_why_leaves_the_board_and_stuck_pieces_in_view_and_offers_a_new_game(resume_game):
    bot = played(to_the_end=True)
    game = resume_game(bot, size=(320, 568))
    ending = game.page.get_by_role("region", name="Game over")
    stuck = [slot for slot, piece in enumerate(bot.state["hand"]) if piece]
    reasons = {1: "The last piece fits nowhere", 2: "Neither piece fits", 3: "None of the three pieces fits"}
    expect(game.page.locator(".ending-why")).to_contain_text(reasons[len(stuck)])
    for part in (game.board, *(game.slot(slot).locator(".piece") for slot in stuck), ending):
        expect(part).to_be_in_viewport(ratio=1)
    assert game.drawn_squares == game.state["board"]

    game = resume_game(bot)
    game.page.get_by_role("region", name="Game over").get_by_role("button", name="New game").click()
    expect(game.board).not_to_have_attribute("data-run", game.player.run)
    assert game.state["score"] == 0


def play_and_listen(game, commands):
    """Whether the page cheered a new best. The message and the announcement must agree."""
    game.play(commands)
    game.wait_for_words()
    shown, heard = (
        "New best!" in game.page.locator(part).text_content() for part in (".message", "#announcer")
    )
    assert shown == heard
    return shown


@pytest.mark.wide
def test_passing_the_best_is_cheered_once_and_not_again_after_a_redo_or_a_reload(
    open_game, connect, sqlite_server
):
    player, earlier, bot = connect(sqlite_server), played(14, seed=3), Bot()
    best = earlier.state["score"]
    while bot.state["score"] <= best:
        bot.careful(1)
    *commands, passing = bot.commands
    store(player, earlier)
    store(player, played(0, *commands))
    game = open_game(f"/runs/{player.run}/", player=player)
    crowned = game.page.locator("[data-stat=best][data-passed]")
    assert (best >= 50, crowned.count()) == (True, 0)

    assert play_and_listen(game, [passing])
    expect(crowned).to_be_visible()
    assert not play_and_listen(game, ["undo", "redo"])
    game.reload()
    expect(crowned).to_be_visible()
    assert not play_and_listen(game, bot.careful(1))
