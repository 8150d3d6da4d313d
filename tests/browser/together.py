"""Helpers for the pages on which several people meet."""

from tests.browser.game_page import GamePage


def page_of(friend, device, path):
    """Opens a path in a browser that is the same player as this protocol client."""
    name, _, value = friend.cookie.partition("=")
    device.add_cookies([{"name": name, "value": value, "url": friend.url}])
    page = device.new_page()
    page.goto(friend.url + path)
    return page


def game_on(page):
    game = GamePage(page)
    game.board.wait_for()
    return game


def watched_board(page):
    """In the form of `visible_part(state)["board"]`."""
    return page.locator(".replay .board").evaluate(
        """board => [...board.children].map((row) => [...row.children]
             .map((square) => (square.hasAttribute("data-filled") ? "#" : ".")).join(""))"""
    )
