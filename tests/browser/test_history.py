"""History, and the statistics on You."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.around import cut_off, open_panel, played, show_document, store
from tests.browser.audits import layout_faults
from tests.browser.faults import on_server, stored_keys
from tests.browser.game_page import PHONE
from tests.support.bot import Bot
from tests.support.width import sampled

FRAMES = sampled("frame", ["dialog", "page"])


@FRAMES
def test_your_runs_describes_each_run_in_pages_and_resumes_any(open_game, connect, sqlite_server, frame):
    player, oldest = connect(sqlite_server), played(5, edition="grand", mode="hunt")
    oldest_id = store(player, oldest, ms=3_725_000)
    for seed in range(8):
        store(player, played(1, seed=100 + seed))
    store(player, played(2, "undo", seed=1))
    store(player, played(2, "restart", seed=2))
    game = open_game("/", player=player)
    panel = show_document(game, "History", frame)
    rows = panel.get_by_role("listitem")
    expect(rows).to_have_count(10)
    expect(rows.locator(".badges")).to_have_text(
        ["Practice Playing now", "With undo or hints", *["First try"] * 8]
    )
    panel.get_by_role("link", name="Older").click()
    expect(panel).to_contain_text("Page 2 of 2")
    expect(rows).to_contain_text(f"{oldest.state['score']} points, Grand · Combo hunt 5 moves · 1:02:05")
    panel.get_by_role("link", name="Newer").click()
    panel.get_by_role("link", name="Older").click()
    expect(rows).to_have_count(1)
    rows.get_by_role("link", name="Resume").click()
    expect(game.board).to_have_attribute("data-run", oldest_id)
    game.expect_state(oldest.state)
    game.expect_save()
    game.visit(sqlite_server.url)
    assert game.run == oldest_id


@pytest.mark.wide
def test_a_stray_new_game_loses_nothing(open_game):
    game, bot = open_game("/play/classic/?seed=7"), Bot()
    expect(open_panel(game, "History")).to_contain_text("No games yet")
    game.press("Escape")
    expect(open_panel(game, "You")).to_contain_text("Your first game is waiting")
    game.press("Escape")
    game.play(bot.careful(2), by="key")
    game.press("n")
    game.page.get_by_role("dialog").get_by_role("button", name="New game").click()
    game.expect_save()
    open_panel(game, "History").get_by_role("link", name="Resume").click()
    game.page.wait_for_url("**/runs/*/")
    game.expect_state(bot.state)
    game.play(bot.play("undo"))
    game.expect_state(bot.state)


@pytest.mark.wide
def test_a_try_before_a_logged_restart_is_reviewed_with_no_hint_and_played_on(resume_game):
    bot = played(4)
    score = bot.state["score"]
    bot.play("restart")
    bot.careful(1)
    game = resume_game(bot, size=PHONE)
    page, panel = game.page, open_panel(game, "History")
    assert layout_faults(page) == []
    panel.get_by_role("link", name=f"Review before a restart: {score} points").press("Enter")
    expect(page.locator(".review-subject")).to_contain_text(f"{score} points · 4 moves")
    page.goto(page.url.replace("before=5", "before=6"))
    expect(page.get_by_role("heading", name="No such game")).to_be_visible()
    page.go_back()
    expect(page.locator(".analysis")).to_have_attribute("data-done", "")
    page.keyboard.press("End")
    page.get_by_role("button", name="Play on from here").click()
    game.board.wait_for()
    game.expect_state(played(4).state)
    assert game.player.open(game.player.run)["state"]["hints"] == 0


@pytest.mark.wide
def test_no_hints_withholds_the_review_of_an_earlier_try_while_another_is_under_way(resume_game):
    bot = played(4, mode="pure")
    bot.play("restart")
    bot.careful(1)
    game = resume_game(bot)
    game.page.goto(f"{game.page.url}review/?before=5")
    expect(game.page.locator("[data-gate=no-hints]")).to_be_visible()


@FRAMES
def test_statistics_add_up_the_runs_and_count_a_forks_past_once(open_game, connect, sqlite_server, frame):
    player, bot, clears = connect(sqlite_server), Bot(), Counter()
    zen = played(2, mode="zen", seed=3)
    store(player, zen, ms=5000)
    for _ in range(30):
        lines = bot.state["lines"]
        bot.careful(1)
        clears[bot.state["lines"] - lines] += 1
    best, source = bot.state["score"], store(player, bot, ms=60_000)
    # One fork is never played, and the other only takes a move back.
    for commands in ([], bot.play("undo")):
        player.open(fork={"run": source, "seq": 30})
        player.play(commands)

    panel = show_document(open_game("/", player=player), "Statistics", frame)
    shown = dict(zip(*(panel.locator(tag).all_text_contents() for tag in ("dt", "dd")), strict=True))
    assert shown == {
        "Best in Standard": str(best),
        "Best first try, no undo or hints": str(best),
        "Games": "3",
        "Moves": "32",
        "Time played": "01:05",
    }
    scores = f"{best}, {bot.state['score']}"
    chart = panel.get_by_role("img", name=f"Scores from oldest to newest: {scores}", exact=True)
    high, low = chart.locator("circle").evaluate_all("all => all.map((dot) => dot.cy.baseVal.value)")
    assert low > high
    expect(panel.locator(".bars td:last-child")).to_have_text([str(clears[size]) for size in range(1, 7)])
    for row in (f"Standard {best} points", "Zen 2 calm moves", "No hints None yet"):
        expect(panel.get_by_role("row", name=row)).to_be_visible()


def test_a_page_with_no_game_sends_waiting_moves_and_then_shows_them(open_game, sqlite_server):
    game, bot = open_game(), played(2)
    mend, run = cut_off(game), game.run
    game.play(bot.commands)
    game.page.goto(f"{sqlite_server.url}/runs/")
    expect(game.page.get_by_text("No games yet")).to_be_visible()
    mend()
    expect(game.page.locator(".run-score")).to_have_text(str(bot.state["score"]))
    assert (stored_keys(game, "move:"), on_server(game, sqlite_server, run)["state"]) == ([], bot.state)
    assert not game.page.evaluate("performance.getEntries().some(({ name }) => name.includes('outbox'))")


@pytest.mark.wide
def test_an_open_panel_shows_waiting_moves_once_they_arrive(open_game):
    game, bot = open_game(), played(2)
    mend = cut_off(game)
    game.play(bot.commands)
    panel = open_panel(game, "You")
    expect(panel).to_contain_text("Your first game is waiting")
    link = panel.get_by_role("link", name="History")
    link.focus()
    mend()
    expect(panel.locator(".run-score")).to_have_text(str(bot.state["score"]))
    expect(link).to_be_focused()
