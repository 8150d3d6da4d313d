import re

import pytest
from playwright.sync_api import expect

from tests.browser.around import open_panel, played, store
from tests.browser.audits import axe_faults, layout_faults
from tests.browser.coach_spy import CoachSpy
from tests.browser.game_page import PHONE, GamePage
from tests.browser.situations import placements
from tests.browser.together import become
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.width import sampled

pytestmark = pytest.mark.motion

PLAY_ON = "Play on from here, as practice"
BOARD = ".replay-board > .stage"


def blundered():
    """A run whose last move ended it, though another would have let the hand's last piece in."""
    for seed in range(100):
        *commands, last = Bot(seed=seed).careless()
        bot = played(0, *commands, seed=seed)
        others = (played(0, *commands, move, seed=seed) for move in placements(bot))
        if len(commands) % 3 == 1 and not all(other.run.over for other in others):
            bot.play(last)
            return bot
    raise LookupError("No run ended so.")


@pytest.fixture
def player(connect, sqlite_server):
    return connect(sqlite_server)


@pytest.fixture
def page(player, new_device):
    """A browser of the player's that has not seen their runs."""
    return become(player, new_device(PHONE, reduced_motion="reduce")).new_page()


def review(page, player, run):
    page.goto(f"{player.url}/runs/{run}/review/")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_analysed(page):
    expect(page.locator(".analysis")).to_have_attribute("data-done", "")


def expect_placed(page, count):
    expect(page.locator(".replay-place")).to_have_text(re.compile(f"^{count} of"))


def test_a_review_names_the_stranded_piece_and_plays_the_better_moves_one_at_a_time(page, player):
    bot = blundered()
    page.clock.install()
    review(page, player, store(player, bot))
    title, filled = page.locator(".verdict h2"), page.locator(f"{BOARD} [data-filled]")
    expect(title).to_have_text("Mistake")
    stranded = page.locator("[data-stranded]")
    expect(stranded).to_have_attribute("data-piece", next(filter(None, bot.run.position.hand)))
    kind = stranded.get_attribute("aria-label").split(",")[0]
    expect(page.locator(".verdict p")).to_contain_text(f"the {kind} had nowhere to go")
    expect(page.locator(".verdict")).to_contain_text("Better moves, in order: ")
    expect(page.locator(".accuracy b")).to_have_text(re.compile(r"^\d\d?%$"))

    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    button(page, "Show me").click()
    for now, then in (("Better move 1 of 2", "ArrowRight"), ("Better move 2 of 2", None)):
        expect(title).to_have_text(now)
        before, placed, cleared = (
            page.locator(f"{BOARD} [data-{name}]").count() for name in ("filled", "preview", "clearing")
        )
        assert placed > 0
        assert ("and clears" in page.locator(".verdict p").text_content()) == (cleared > 0)
        if then:
            page.keyboard.press(then)
        else:
            button(page, "Play the moves").click()
            page.clock.run_for(2500)
        expect(filled).to_have_count(before + placed - cleared)
    expect(page.locator(".verdict p")).to_have_text(f"The whole hand fits, and the {kind} with it.")
    expect(page.locator(".replay .slot[data-piece]")).to_have_count(0)
    button(page, "Show me").click()
    expect(title).to_have_text("Mistake")


@sampled("edition", ["burst", "classic", "boxes"], 0)
def test_a_review_opens_on_its_costliest_hand_with_the_whole_answer_on_a_small_phone(page, player, edition):
    review(page, player, store(player, played(15, to_the_end=True, edition=edition)))
    expect_analysed(page)
    hands = page.locator(".marks button")
    expect(hands).to_have_count(3)
    expect(hands.first).to_have_attribute("aria-pressed", "true")
    hands.last.click()
    expect(page.locator(".verdict h2")).to_have_text(re.compile("(Costly|Risky) hand"))
    for width, height in ((320, 568), (568, 320)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in ("[data-way=yours]", "[data-way=better]", ".verdict p"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".way .outlines text")).to_have_text(["1", "2", "3"] * 2)
    page.keyboard.press("ArrowRight")
    expect(page.locator(BOARD)).to_be_visible()
    expect(page.locator("[data-way=yours]")).to_be_hidden()


@pytest.mark.wide
def test_trying_again_from_the_ending_opens_the_last_hand_that_could_be_saved_as_a_puzzle(page, player):
    bot = blundered()
    *earlier, last = bot.commands
    review(page, player, store(player, bot))
    expect_analysed(page)
    page.keyboard.press("End")
    again = button(page, f"Try again from move {len(bot.commands)}")
    held, screen = [], "**/main.features.puzzles.screen.js"
    page.route(screen, lambda route: held.append(route))
    again.evaluate("button => { button.click(); button.click() }")
    game, before = GamePage(page), played(0, *earlier, seed=bot.run.seed)
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "")
    expect(page.locator("[data-board][data-run]")).to_be_visible()
    assert game.state["board"] == [re.sub("[a-z]", "#", row) for row in before.state["board"]]

    slot, row, col = last
    game.tap(sum(map(bool, before.run.position.hand[:slot])), row, col)
    # A move made before the puzzle's own script has arrived is kept.
    (waiting,) = wait_until(lambda: page.title() and held, "the request for the script")
    waiting.continue_()
    page.unroute(screen)
    expect(page.locator(".goal h2")).to_be_attached()
    page.wait_for_function("() => location.hash === ''")
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "failed")

    game.expect_save()
    review(page, player, game.run)
    expect(page.locator(".review-subject")).to_contain_text("Puzzle")
    expect(page.locator(".verdict")).to_contain_text("The goal could be reached before this move")
    expect(page.locator(".accuracy b")).to_have_text("0%")
    button(page, "Show me").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".verdict p")).to_have_text("The goal is reached.")
    button(page, "Try again").click()
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "")


@pytest.mark.wide
def test_trying_again_starts_a_half_played_puzzle_over_and_back_returns_to_the_same_move(page, player):
    bot = blundered()
    review(page, player, store(player, bot))
    expect_analysed(page)
    page.get_by_role("slider").fill("3")
    game, goal = GamePage(page), page.locator(".goal h2")
    page.locator("[data-try-again]").click()
    expect(goal).to_be_visible()
    start = game.state
    game.tap(*bot.commands[3])
    expect(game.slot(bot.commands[3][0])).to_be_disabled()
    # On a phone, the first Back only leaves the game's own view.
    page.evaluate("history.go(-2)")
    expect_analysed(page)
    expect_placed(page, 3)
    page.locator("[data-try-again]").click()
    expect(goal).to_be_visible()
    game.expect_state(start)


def test_from_the_ending_a_review_opens_on_the_blunder_and_playing_on_forks_as_practice(resume_game):
    bot = blundered()
    game = resume_game(bot)
    page, original = game.page, game.run
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator(".verdict h2")).to_have_text("Mistake")
    expect_placed(page, len(bot.commands) - 1)
    expect(page.locator("[data-way=yours] .outlines text")).to_have_text(["1"])

    button(page, PLAY_ON).evaluate("button => { button.click(); button.click() }")
    expect(game.board).to_be_visible()
    game.expect_state(played(0, *bot.commands[:-1], seed=bot.run.seed).state)
    expect(page.locator(".run-flags")).to_contain_text("Practice")
    game.expect_save()
    assert game.player.open(game.run)["state"]["practice"]
    assert game.player.open(original)["state"] == bot.state
    expect(open_panel(game, "History").get_by_role("listitem")).to_have_count(2)


def test_from_your_runs_a_replay_follows_the_scrubber_keys_and_autoplay(page, player):
    bot = blundered()
    last = len(bot.commands)
    store(player, bot)
    page.clock.install()
    page.goto(f"{player.url}/runs/")
    page.get_by_role("link", name="Review").click()
    expect_analysed(page)

    page.get_by_role("slider").fill("5")
    expect_placed(page, 5)
    fifth = played(0, *bot.commands[:5], seed=bot.run.seed).run.position
    expect(page.locator(".replay-score")).to_have_text(str(fifth.score))
    expect(page.locator(f"{BOARD} [data-filled]")).to_have_count(len(fifth.board.replace(".", "")))
    for key, count in (("ArrowRight", 6), ("ArrowLeft", 5), ("Home", 0), ("ArrowLeft", 0), ("End", last)):
        page.keyboard.press(key)
        expect_placed(page, count)
    expect(button(page, PLAY_ON)).to_be_disabled()
    button(page, f"Move {last}").click()
    button(page, "Previous move").click()
    expect_placed(page, last - 2)
    expect(page.locator(BOARD)).to_be_in_viewport(ratio=1)

    button(page, "Play the moves").click()
    page.clock.run_for(5000)
    expect_placed(page, last)
    expect(button(page, "Play the moves")).to_have_attribute("aria-pressed", "false")


@pytest.mark.wide
def test_playing_on_from_the_start_deals_the_same_pieces_as_practice(page, player):
    bot = blundered()
    review(page, player, store(player, bot))
    expect_analysed(page)
    page.keyboard.press("Home")
    button(page, PLAY_ON).click()
    game = GamePage(page)
    expect(game.board).to_be_visible()
    game.expect_state(Bot(seed=bot.run.seed).state)
    expect(page.locator(".run-flags")).to_contain_text("Practice")


def test_an_unfinished_run_asks_first_and_logs_a_hint_without_becoming_the_current_run(page, player):
    unfinished, current = store(player, played(7)), store(player, played(2, seed=8))
    spy = CoachSpy(page)
    review(page, player, unfinished)
    expect(page.get_by_text("counts as a hint")).to_be_visible()
    assert spy.workers_started == 0
    assert axe_faults(page) + layout_faults(page) == []
    button(page, "Review as a hint").click()
    expect_analysed(page)
    expect(page.locator(".replay-place")).to_contain_text("of 7 moves")
    assert GamePage(page).visit(f"{player.url}/").run == current
    GamePage(page).expect_save()
    assert player.open(unfinished)["state"]["hints"] == 1


def test_in_no_hints_mode_the_review_waits_for_the_ending(page, player):
    bot = played(4, mode="pure")
    review(page, player, store(player, bot))
    expect(page.get_by_role("heading", name="Finish the game first")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    player.play(bot.careless())
    expect_analysed(page)
    expect(page.locator(".review-subject")).to_contain_text(f"{len(bot.commands)} moves")


@pytest.mark.wide
def test_a_long_run_opens_before_any_verdict_and_is_analysed_from_the_end_backward(page, player):
    bot = played(120, to_the_end=True)
    run, spy = store(player, bot), CoachSpy(page, is_holding=True)
    hands = bot.run.position.placements // 3 + 1
    review(page, player, run)
    expect_placed(page, bot.run.position.placements)
    page.keyboard.press("Home")
    spy.deliver(keep_holding=True)
    expect(page.locator(".analysis")).to_contain_text(f"Checked 2 of {hands} hands")
    spy.deliver()
    expect_analysed(page)
    # The player had moved, so the deciding moment did not take over.
    expect_placed(page, 0)
    scores = [hand[0]["score"] for question in reversed(spy.questions) for hand in question.get("hands", [])]
    assert (scores, len(scores)) == (sorted(scores), hands)

    page.locator(".marks button").first.click()
    page.evaluate("scrollTo(0, 0)")
    assert axe_faults(page) + layout_faults(page) == []


@pytest.mark.wide
def test_a_zen_review_shows_no_score_outlasts_lost_tables_and_follows_the_theme(page, player):
    run = player.open(mode="zen")["run"]
    player.play(Bot().careless())
    page.context.route("**/tables/*", lambda route: route.abort())
    review(page, player, run)
    expect(page.locator(".analysis")).to_contain_text("The coach could not be loaded.")
    page.context.unroute_all()
    expect(page.locator("[data-accuracy]")).to_have_attribute("data-accuracy", re.compile(r"\d"))
    expect(page.locator(".replay-score")).to_be_hidden()
    other = page.context.new_page()
    other.goto(f"{player.url}/puzzles/")
    for changed, following, theme in ((other, page, "dark"), (page, other, "contrast")):
        settings = f'[1,{{"theme":"{theme}"}}]'
        changed.evaluate("text => localStorage.setItem('blockfit:1:/settings', text)", settings)
        expect(following.locator("html")).to_have_attribute("data-theme", theme)
