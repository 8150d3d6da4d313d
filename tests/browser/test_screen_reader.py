"""The game by keys, roles and announcements alone."""

import re

from playwright.sync_api import expect

from tests.browser.around import figures, just_before, played
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.width import by_width


def heard(game):
    game.wait_for_words()
    return game.page.get_by_role("status").text_content()


def test_the_board_is_a_labelled_grid_that_arrows_explore_and_each_piece_is_named_by_its_shape(resume_game):
    bot = played(3)
    game = resume_game(bot)
    assert figures(game) == dict.fromkeys(("Score", "Best"), str(bot.state["score"])), "Classic has no combo"
    grid = game.page.get_by_role("grid", name="Board, 10 by 10")
    expect(grid.get_by_role("row")).to_have_count(10)
    assert re.findall(r'gridcell "(.*)"', grid.aria_snapshot()) == [
        f"Row {row}, column {col}, {'empty' if mark == '.' else 'filled'}"
        for row, marks in enumerate(bot.state["board"], 1)
        for col, mark in enumerate(marks, 1)
    ]
    grid.focus()
    game.press("ArrowDown", "ArrowRight", "ArrowRight")
    active = game.page.locator("#" + grid.get_attribute("aria-activedescendant"))
    expect(active).to_have_accessible_name(re.compile("Row 2, column 3"))

    pieces = {piece.id: piece for edition in EDITIONS.values() for piece in edition.pieces.values()}
    names = game.page.evaluate(
        """async (pieces) => {
          const main = document.querySelector("script[type=module]").src;
          const { pieceName } = await import(new URL("../lib/text/words.js", main));
          return Object.fromEntries(pieces.map((piece) => [piece.id, pieceName(piece)]));
        }""",
        [
            {name: getattr(piece, name) for name in ("id", "shape", "height", "width", "offsets")}
            for piece in pieces.values()
        ],
    )
    assert len(set(names.values())) == len({tuple(piece.shape) for piece in pieces.values()})
    assert names["bar4-v"] == "vertical bar of 4"
    assert names["corner5-se"] == "corner of 5, bend at bottom right"
    for slot, piece in enumerate(game.state["hand"]):
        expect(game.slot(slot)).to_have_accessible_name(f"Piece {slot + 1}: {names[piece]}")


def test_a_clear_is_announced_before_and_after_and_so_is_a_spot_that_does_not_fit(resume_game):
    bot, clearing = just_before(lambda _, after: after["lines"] > 0)
    game, before = resume_game(bot), bot.state["score"]
    game.press(str(clearing[0] + 1), *["ArrowUp", "ArrowLeft"] * 8)
    assert heard(game) == "Row 1, column 1: does not fit."
    game.press(*["ArrowDown"] * clearing[1], *["ArrowRight"] * clearing[2])
    place = f"ow {clearing[1] + 1}, column {clearing[2] + 1}"
    lines = re.fullmatch(rf"R{place}: fits, and clears 1 line: ((?:row|column) \d+)\.", heard(game))[1]
    game.press("Enter")
    bot.play(clearing)
    score = bot.state["score"]
    assert heard(game).startswith(
        f"Placed at r{place}. Cleared 1 line: {lines}. {score - before} points. Score {score}."
    )


def test_a_whole_run_can_be_played_from_what_is_announced(resume_game):
    game = resume_game(bot := played(0, *Bot().careless()[: by_width(-5, 0)]))
    while "Game over" not in heard(game):
        piece = game.page.get_by_role(
            "button", name=re.compile(r"^Piece \d: (?!placed|.*fits nowhere)")
        ).first
        number, name = re.match(r"Piece (\d): (.*)", piece.get_attribute("aria-label")).groups()
        piece.press("Enter")
        row, col = re.fullmatch(rf"Holding {name}\. Row (\d+), column (\d+): fits.*", heard(game)).groups()
        game.press("Enter")
        bot.play((int(number) - 1, int(row) - 1, int(col) - 1))
        assert f"Score {bot.state['score']}." in heard(game)
        assert ("New hand: " in heard(game)) == all(bot.state["hand"])
    assert bot.state["over"]
    game.expect_state(bot.state)
