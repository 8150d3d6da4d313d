import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.around import played
from tests.browser.audits import axe_faults, layout_faults
from tests.browser.coach_spy import CoachSpy
from tests.browser.situations import before_the_end, dealt, placements
from tests.support.bot import Bot


def outlines(game):
    return game.page.locator(".outlines text")


def wait_for_hint(game):
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)


def hints_on_server(game):
    game.expect_save()
    return game.player.open(game.run)["state"]["hints"]


def test_a_hint_shows_one_move_and_asking_again_outlines_the_rest_of_its_plan(resume_game):
    game = resume_game(played(21))
    reason, badge = game.page.locator("[data-hint]"), game.page.locator(".more-moves")
    game.button("Hint").click()
    expect(badge).to_have_text("More")
    expect(game.page.locator("#announcer")).to_contain_text("Press Hint again")
    first = game.preview("fits")
    assert (bool(first), outlines(game).count()) == (True, 0)
    assert axe_faults(game.page) + layout_faults(game.page) == []

    game.press("h")
    expect(outlines(game)).to_have_text(["2", "3"])
    expect(reason).to_have_text("Then follow the numbers on the board.")
    expect(game.page.locator(".pointers, .more-moves")).to_have_count(0)
    assert game.preview("fits") == first

    game.press("Enter")
    corner = game.page.locator(".outlines g").first.get_attribute("transform")
    game.press("h")
    expect(badge).to_have_text("More")
    expect(outlines(game)).to_have_count(0)
    rows, cols = zip(*game.preview("fits"), strict=True)
    assert corner == f"translate({min(cols)} {min(rows)})"
    assert hints_on_server(game) == 3


def test_a_reason_points_at_its_squares_until_the_next_move(resume_game):
    game = resume_game(played(0))
    reason, pointers = game.page.locator("[data-hint]"), game.page.locator(".pointers")
    for _ in range(30):
        game.press("h")
        if "the marked" in reason.text_content():
            break
        expect(pointers).to_have_count(0)
        game.press("Enter")
        expect(reason).to_have_count(0)
    expect(pointers.locator(".marked")).to_have_count(1)
    expect(game.page.locator("#announcer")).to_contain_text(re.compile("(is|are) marked"))
    game.press("Enter")
    expect(pointers).to_have_count(0)


def test_the_coach_loads_on_first_use_is_never_told_the_seed_and_then_works_offline(open_game):
    seed = 3_141_592_653
    game = open_game(f"/play/classic/?seed={seed}")
    spy, fetched = CoachSpy(game.page), []
    game.page.on("request", lambda request: fetched.append(request.url))
    game.reload()
    game.play(Bot(seed=seed).careful(3))
    game.expect_save()
    assert (spy.workers_started, [url for url in fetched if "/coach/" in url]) == (0, [])

    game.press("h")
    wait_for_hint(game)
    game.page.context.set_offline(True)
    game.press("u")
    expect(outlines(game)).to_have_count(0)
    game.press("h")
    wait_for_hint(game)
    assert spy.workers_started == 1
    assert [set(question["visible"]) for question in spy.questions] == [
        {"board", "hand", "score", "streak", "grace"}
    ] * 2
    assert str(seed) not in json.dumps(spy.questions)


def test_an_answer_that_arrives_after_a_move_is_dropped_and_not_counted(resume_game):
    bot = played(3)
    game = resume_game(bot)
    spy = CoachSpy(game.page, is_holding=True)
    game.reload()
    game.press("h")
    spy.wait_for_answer()
    game.play(bot.careful(1))
    spy.deliver()
    game.next_frame()
    assert (game.held, outlines(game).count(), hints_on_server(game)) == (None, 0, 0)


@pytest.mark.wide
def test_a_hint_says_when_no_order_fits_the_hand(resume_game):
    def is_lost(bot):
        """Two pieces are left, and every placement ends the run."""
        after = (played(0, *bot.commands, move, seed=bot.run.seed) for move in placements(bot))
        return sum(map(bool, bot.run.position.hand)) == 2 and all(then.run.over for then in after)

    bots = (played(0, *Bot(seed=seed).careless()[:-1], seed=seed) for seed in range(100))
    game = resume_game(next(filter(is_lost, bots)))
    game.press("h")
    expect(game.page.locator(".message")).to_have_text(
        "No order makes room for the 3 by 3 square. This scores most."
    )
    assert game.preview("fits")


@pytest.mark.wide
def test_a_coach_that_could_not_be_fetched_says_so_and_works_once_the_network_is_back(resume_game):
    game = resume_game(before_the_end()[0])
    game.expect_save()
    game.page.context.set_offline(True)
    game.press("h")
    expect(game.page.locator(".message")).to_have_text("The coach could not be loaded.")
    game.page.context.set_offline(False)
    game.press("h")
    wait_for_hint(game)
    assert hints_on_server(game) == 1


@pytest.mark.wide
def test_a_tap_on_any_ringed_square_takes_the_hint_wherever_the_mouse_has_been(resume_game):
    bot = dealt("corner5-sw")
    game = resume_game(bot)
    game.press("h")
    wait_for_hint(game)
    ringed = game.preview("fits")
    assert len(ringed) > 2
    for square in sorted(ringed):
        game.page.mouse.move(*game.point(4.5, 4.5), steps=3)
        assert game.preview("fits") == ringed
        game.square(*square).click()
        board = game.state["board"]
        assert {(row, col) for row in range(10) for col in range(10) if board[row][col] == "#"} == ringed
        game.press("u", "h")
        wait_for_hint(game)
