"""A square's state must show without colour."""

import io
from itertools import combinations

from PIL import Image, ImageChops

from tests.browser.around import just_before
from tests.browser.audits import THEMES
from tests.support.width import sampled

LOOKS = {
    "empty": ":not([data-filled], [data-preview])",
    "filled": "[data-filled]:not([data-preview], [data-clearing])",
    "fitting": "[data-preview=fits]",
    "about to clear": "[data-filled][data-clearing]",
}
BLOCKED = {
    "blocked": "[data-preview=blocked]:not([data-filled])",
    "blocked by a square": "[data-preview=blocked][data-filled]",
}


def grey_pictures(game, selectors):
    screen = Image.open(io.BytesIO(game.page.screenshot())).convert("L")
    pictures = {}
    for name, selector in selectors.items():
        box = game.board.locator(f"[data-row]{selector}").first.bounding_box()
        left, top, side = round(box["x"]), round(box["y"]), int(box["width"])
        pictures[name] = screen.crop((left, top, left + side, top + side))
    return pictures


def half_blocked_centre(bot, slot):
    """A point to hover over that puts the piece partly on filled squares."""
    piece, board = bot.edition.pieces[bot.state["hand"][slot]], bot.state["board"]
    squares = [
        (row, col) for row, text in enumerate(piece.shape) for col, mark in enumerate(text) if mark == "#"
    ]
    return next(
        (top + (piece.height - 1) // 2 + 0.5, left + (piece.width - 1) // 2 + 0.5)
        for top in range(len(board) - piece.height)
        for left in range(len(board) - piece.width)
        if len({board[top + row][left + col] == "." for row, col in squares}) == 2
    )


def share_that_differs(one, other):
    return sum(ImageChops.difference(one, other).histogram()[40:]) / (one.width * one.height)


@sampled(("forced_colors", "themes"), [("none", THEMES), ("active", ["system"])])
def test_empty_filled_fitting_blocked_and_clearing_squares_differ_in_grey(resume_game, forced_colors, themes):
    bot, clearing = just_before(lambda before, after: after["lines"] > before["lines"])
    game = resume_game(bot, size=(800, 600), forced_colors=forced_colors)
    for theme in themes:
        game.page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        with game.dragging(*clearing):
            pictures = grey_pictures_without_the_piece(game, LOOKS)
            game.press("Escape")
        game.press(str(clearing[0] + 1))
        game.page.mouse.move(*game.point(*half_blocked_centre(bot, clearing[0])))
        pictures |= grey_pictures(game, BLOCKED)
        game.press("Escape")
        alike = [
            (theme, one, other)
            for one, other in combinations(pictures, 2)
            if share_that_differs(pictures[one], pictures[other]) < 0.06 and {one, other} != set(BLOCKED)
        ]
        assert alike == []


def grey_pictures_without_the_piece(game, selectors):
    game.page.locator(".floating").evaluate_all("all => all.forEach((piece) => { piece.hidden = true })")
    return grey_pictures(game, selectors)
