"""The game page on a puzzle: its goal, outcome and hints, and the way out of a lost game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audits import SIZES, axe_faults, layout_faults, resize
from tests.browser.game_page import DESKTOP, PHONE, GamePage
from tests.support.bot import Bot
from tests.support.puzzles import PUZZLES, address_of, play_at, play_endless, solution_of
from tests.support.setups import SOLUTION
from tests.support.way_out import lost_needlessly
from tests.support.width import sampled

GAPS = ["aaaaaaaa..", *["." * 10] * 8, "bbbbbbbbb."]
# The dot and the bar each finish a row.
GEMS = {
    "board": GAPS,
    "pieces": ["dot", "bar2-h", "square3", "square2", "square3"],
    "goal": {"kind": "collect", "squares": [[0, 1], [9, 4]]},
}
ONE_LINE = {"board": GAPS, "pieces": ["dot"], "goal": {"kind": "lines", "lines": 1}}
ON_STREAK = next(puzzle for puzzle in PUZZLES if puzzle["edition"] == "streak")


@pytest.fixture
def open_setup(open_game, connect, sqlite_server):
    def open_(setup, **options):
        player = connect(sqlite_server)
        player.open(seed=0, setup=setup)
        game = open_game(f"/runs/{player.run}/", player=player, **options)
        expect(game.page.locator(".goal h2")).to_be_visible()
        return game

    return open_


def expect_outcome(game, outcome):
    expect(game.page.locator("[data-outcome]")).to_have_attribute("data-outcome", outcome)


def hint(game, words):
    game.press("h")
    expect(game.page.locator("[data-hint]")).to_have_text(re.compile(words))


def test_gems_are_collected_by_drag_and_key_in_two_tabs_and_told_to_a_screen_reader(open_setup):
    game = open_setup(GEMS, size=(320, 568))
    page, heard, in_play = game.page, game.page.locator("#announcer"), game.board.bounding_box()
    expect(heard).to_contain_text("Gems: row 1, column 2; row 10, column 5. Still to come: 2 by 2 square;")
    expect(game.square(9, 4)).to_have_accessible_name("Row 10, column 5, filled, with a gem")
    expect(page.locator(".coming .piece")).to_have_count(2)
    expect(page.locator(".stats, .star-count").locator("visible=true")).to_have_count(0)
    other = game.another_tab()

    game.drag(0, 9, 9)
    expect(heard).to_contain_text("Collect 2 gems: 1 of 2 collected.")
    expect(heard).not_to_contain_text(re.compile("score|point|star|best", re.IGNORECASE))
    expect(game.square(9, 4)).to_have_accessible_name("Row 10, column 5, empty")
    expect(other.page.locator("[data-gem]")).to_have_count(1)
    expect_outcome(game, "")
    game.key(1, 0, 8)
    expect(heard).to_contain_text("Solved! First try, with no hint.")
    expect(page.locator(".game .primary:visible")).to_have_text(["More puzzles"])
    assert game.board.bounding_box() == in_play
    expect_outcome(other, "solved")
    game.reload()
    expect(page.locator(".result h2")).to_have_text("Solved!")


def test_a_failed_puzzle_is_retried_in_one_tap_with_no_network_and_sent_as_a_link(open_setup, open_game):
    game = open_setup(ONE_LINE, size=PHONE, touch=True)
    page, start = game.page, game.state
    game.expect_save()
    page.context.set_offline(True)
    game.tap(0, 4, 4)
    expect_outcome(game, "failed")
    expect(page.locator(".game .primary:visible")).to_have_text(["Try again"])
    game.button("Try again").tap()
    game.expect_state(start)
    game.tap(0, 9, 9)
    expect(page.locator(".result")).to_contain_text("You kept at it.")
    page.context.set_offline(False)
    game.expect_save()

    page.evaluate("() => { navigator.share = async (what) => { window.sent = what } }")
    game.open_menu().get_by_role("button", name="Send this puzzle").tap()
    friend = open_game("/" + page.evaluate("sent.url").split("/", 3)[3])
    friend.expect_state(start)
    expect(friend.page.locator(".goal h2")).to_have_text("Clear 1 line")


def test_hints_come_in_steps_are_logged_and_say_how_far_to_undo(open_setup):
    game = open_setup(GEMS | {"pieces": GEMS["pieces"][:4]})
    game.play([(0, 4, 0), (2, 4, 4)])
    hint(game, r"can no longer be solved\. Undo 2 moves")
    game.play(["undo", "undo"])
    while not game.page.locator(".result").is_visible():
        hint(game, "Play piece [123] next")
        hinted = int(game.page.locator("[data-hinted]").get_attribute("data-slot"))
        assert game.preview() == set()
        hint(game, "It goes here")
        assert game.held == hinted
        expect(game.page.locator("[data-hinted]")).to_have_count(0)
        game.press("Enter")
        expect(game.page.locator("[data-hint]")).to_have_count(0)
    game.expect_save()
    game.reload()
    assert game.page.evaluate("JSON.parse(boot.textContent).session.live.hints") >= 5
    expect(game.page.locator(".result")).to_contain_text("Solved!With a hint.")


def test_endless_makes_the_next_puzzle_in_the_page_and_keeps_it(open_game):
    game = open_game("/puzzles/endless/")
    page, first = game.page, game.run
    expect(page.locator(".message")).to_contain_text("Level 3. First tries in a row: 0.")
    while not page.locator(".result").is_visible():
        hint(game, "Play piece")
        hint(game, "It goes here")
        game.press("Enter")
    game.button("Next puzzle").click()
    expect(game.board).not_to_have_attribute("data-run", first)
    expect(page.locator(".message")).to_contain_text("Level 3. First tries in a row: 0.")
    second = game.state
    game.reload()
    game.expect_state(second)
    expect_outcome(game, "")


def test_a_newcomer_is_shown_the_first_move_of_the_journey_and_goes_on(open_game):
    first = PUZZLES[0]
    game = open_game(address_of(first), size=(844, 390), touch=True)
    expect(game.page.locator(".message")).to_contain_text("A full row clears.")
    expect(game.page.locator(".first-drag .finger")).to_be_visible()
    game.play(solution_of(first))
    game.page.get_by_role("link", name="Next puzzle").tap()
    expect(game.page.locator(".message")).to_contain_text("A full column clears too.")
    game.page.go_back()
    expect_outcome(game, "solved")


@pytest.mark.wide
@pytest.mark.parametrize("size", [(320, 568), PHONE, (844, 390), DESKTOP])
def test_the_board_and_tray_stay_put_when_the_goal_arrives_late(new_device, sqlite_server, size):
    page, held = new_device(size=size).new_page(), []
    page.route("**/*puzzles.screen*", lambda route: held.append(route))
    page.goto(sqlite_server.url + address_of(PUZZLES[0]), wait_until="commit")
    game, tray = GamePage(page), page.locator(".tray")
    expect(game.board).to_be_visible()
    expect(page.locator('[data-stat="score"]')).to_be_hidden()
    expect(page.locator(".goal")).to_have_count(0)
    before = game.board.bounding_box(), tray.bounding_box()

    (script,) = held
    script.continue_()
    expect(page.locator(".goal h2")).to_be_visible()
    assert (game.board.bounding_box(), tray.bounding_box()) == before


@pytest.mark.wide
def test_the_next_hand_is_whole_at_every_size_and_a_long_list_opens_in_full(open_setup):
    game = open_setup(GEMS | {"pieces": [*["dot"] * 3, *["bar5-h"] * 27], "goal": {"kind": "fit"}})
    page = game.page
    for size in SIZES:
        resize(page, size)
        expect(page.locator(".coming .coming-hand").first).to_be_in_viewport(ratio=0.98)
    game.button("Next 27").click()
    expect(page.get_by_role("dialog").locator(".piece")).to_have_count(27)
    assert axe_faults(page) + layout_faults(page) == []
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_an_ending_that_could_have_been_saved_opens_as_a_puzzle_with_no_network(resume_game):
    bot, last, dealt, saving = lost_needlessly()
    game = resume_game(bot, size=(320, 568))
    page, lost = game.page, game.run
    page.locator(".goal").wait_for(state="attached")
    (page.workers[0] if page.workers else page.wait_for_event("worker")).evaluate("1")
    page.context.set_offline(True)
    game.play([last])
    expect(game.button("Find the way out")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".ending .primary")).to_have_text(["New game"])
    game.button("Find the way out").click()
    game.expect_state(dealt | {"score": 0})
    puzzle = game.run

    page.go_back()
    expect(game.board).to_have_attribute("data-run", lost)
    assert page.url.endswith(f"/runs/{lost}/")
    game.button("Find the way out").press("Enter")
    expect(game.board).to_have_attribute("data-run", puzzle)
    game.play(saving, by="key")
    expect_outcome(game, "solved")
    page.context.set_offline(False)
    game.expect_save()
    game.reload()
    game.button("New game").last.click()
    expect(page.locator(".score")).to_be_visible()
    expect(page.locator(".goal")).to_be_hidden()


@pytest.mark.wide
@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_back_from_the_map_leads_through_the_way_out_and_its_ending(resume_game, sqlite_server, size):
    bot, last, *_ = lost_needlessly()
    game = resume_game(bot, size=size)
    page, lost, address = game.page, game.run, game.page.url
    page.goto(f"{sqlite_server.url}/help/")
    game.visit(address).play([last])
    game.button("Find the way out").click()
    expect(page.locator(".goal h2")).to_be_visible()
    puzzle = game.run
    game.open_menu().get_by_role("link", name="Map").click()
    page.wait_for_url("**/puzzles/")

    page.go_back()
    expect(game.board).to_have_attribute("data-run", puzzle)
    game.press("?")
    game.press("Escape")
    game.reload()
    page.evaluate("history.back()")
    expect(game.board).to_have_attribute("data-run", lost)
    expect(game.button("Find the way out")).to_be_visible()
    assert page.url == address
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{sqlite_server.url}/help/")


@pytest.mark.wide
@pytest.mark.parametrize("reloads", [False, True])
def test_back_does_not_bring_back_an_ending_after_a_new_game(resume_game, sqlite_server, reloads):
    bot, last, *_ = lost_needlessly()
    bot.play(last)
    game = resume_game(bot)
    page, address = game.page, game.page.url
    page.goto(f"{sqlite_server.url}/help/")
    game.visit(address).button("Find the way out").click()
    if reloads:
        game.reload()
    game.act("new")
    game.expect_save()
    game.reload()
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{sqlite_server.url}/help/")


def expect_new_game(game, edition, mode="standard"):
    earlier = game.run
    game.act("new")
    expect(game.page).to_have_url(re.compile(f"/play/({edition}/)?$"))
    expect(game.page.locator(".game")).to_have_attribute("data-mode", mode)
    assert (game.run != earlier, game.state["score"]) == (True, 0)
    assert game.state["board"] == Bot(edition).state["board"]
    expect(game.page).to_have_title(re.compile(edition, re.IGNORECASE))
    game.expect_save()


@pytest.mark.wide
def test_new_game_from_a_puzzle_starts_what_the_player_usually_plays(open_game, sqlite_server):
    game = open_game(address_of(ON_STREAK))
    expect_new_game(game, "classic")
    game.visit(f"{sqlite_server.url}/play/grand/?mode=zen").expect_save()
    game.visit(sqlite_server.url + address_of(ON_STREAK))
    expect_new_game(game, "grand", "zen")
    assert len(game.state["board"]) == Bot("grand").edition.size


@sampled("path", [address_of(ON_STREAK), "/runs/{run}/", "/puzzles/endless/"])
def test_new_game_from_a_puzzle_follows_games_played_on_another_device(
    open_game, connect, sqlite_server, path
):
    player = connect(sqlite_server)
    player.open(edition="grand")
    player.play(Bot("grand").careful(1))
    play_at(player, address_of(ON_STREAK), ["hint"])
    expect_new_game(open_game(path.format(run=player.run), player=player), "grand")


@pytest.mark.wide
@sampled(
    ("setup", "moves"),
    [(GEMS | {"pieces": ["dot", *["bar5-h", "bar5-v"] * 14]}, []), (ONE_LINE, [(0, 4, 4)])],
)
def test_a_puzzle_passes_the_audits_in_play_and_at_its_outcome(open_setup, setup, moves):
    game = open_setup(setup)
    game.play(moves)
    assert axe_faults(game.page) + layout_faults(game.page) == []


@pytest.mark.wide
def test_a_stale_endless_tab_keeps_its_title_and_goes_on_at_the_players_level(
    open_game, connect, sqlite_server
):
    player = connect(sqlite_server)
    player.open(seed=0, setup=ONE_LINE, level=3)
    game = open_game("/puzzles/endless/", player=player, size=(320, 568))
    message = game.page.locator(".message")
    expect(message).to_contain_text("Fill a row or a column to clear it. Level 3.")
    play_endless(player, 1, SOLUTION, (5, 2))
    game.play([(0, 4, 4)])
    expect(game.page).to_have_title("Endless · level 3 · Block Fit")
    game.open_menu().get_by_role("button", name="Skip").click()
    expect(game.page).to_have_title("Endless · level 6 · Block Fit")
    expect(message).to_contain_text("Level 6. First tries in a row: 3.")


@pytest.mark.wide
def test_a_goal_is_explained_until_one_of_its_kind_is_solved(open_game):
    first, second = (puzzle for puzzle in PUZZLES[24:36] if puzzle["setup"]["goal"]["kind"] == "collect")
    game = open_game(address_of(first))
    expect(game.page.locator(".message")).to_have_text("To collect a gem, clear its row or its column.")
    game.play(solution_of(first))
    expect(game.page.locator(".result")).to_contain_text("Solved!")
    game.page.get_by_role("link", name="Next puzzle").click()
    expect(game.page).to_have_url(re.compile(second["id"]))
    expect(game.page.locator(".message")).to_have_text("One piece can finish a row and a column at once.")
