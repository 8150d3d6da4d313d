import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.around import played
from tests.browser.game_page import visible_part
from tests.browser.situations import piece_in, spots, squares_of
from tests.support.width import sampled

STEPS = {"ArrowUp": (-1, 0), "ArrowLeft": (0, -1), "ArrowDown": (1, 0), "ArrowRight": (0, 1)}
STEPS |= dict(zip("wasd", STEPS.values(), strict=True))


def press_on_layout(game, code, printed):
    """Presses the key at a physical position, on a keyboard that has something else printed there."""
    session = game.page.context.new_cdp_session(game.page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": printed})


@sampled("edition", ["classic", "streak", "grand"], 2)
def test_the_keys_hold_move_place_undo_redo_hint_and_pause_without_a_first_click(resume_game, edition):
    bot = played(3, edition=edition)
    game = resume_game(bot)
    for slot in (2, 1, 0):
        game.press(str(slot + 1))
        assert game.held == slot
        assert game.preview("fits") in [squares_of(piece_in(bot, slot), *spot) for spot in spots(bot, slot)]

    piece, fitting = piece_in(bot, 0), spots(bot, 0)
    index = [squares_of(piece, *spot) for spot in fitting].index(game.preview())
    row, col = fitting[index]
    for key, (down, right) in STEPS.items():
        game.press(key)
        row, col = row + down, col + right
        assert game.preview() == squares_of(piece, row, col), key
    for key, step in (("f", 1), ("f", 1), ("Shift+F", -1)):
        game.press(key)
        index += step
        assert game.preview("fits") == squares_of(piece, *fitting[index]), key

    before = game.state
    game.press("Space")
    bot.play((0, *fitting[index]))
    after = visible_part(bot.state)
    assert game.state == after
    for undo, redo in (("u", "y"), ("Control+z", "Control+Shift+Z"), ("Meta+z", "Meta+Shift+Z")):
        game.press(undo)
        assert game.state == before, undo
        game.press(redo)
        assert game.state == after, redo

    game.press("p")
    expect(game.board).to_be_hidden()
    game.press("p", "h")
    expect(game.board.locator('[data-preview="fits"]').first).to_be_visible()
    slot, squares = game.held, game.preview()
    game.press("Enter")
    bot.play((slot, min(row for row, _ in squares), min(col for _, col in squares)))
    assert game.state == visible_part(bot.state)


def test_on_a_crowded_board_a_digit_finds_the_only_spot_and_a_blocked_piece_stays_held(resume_game):
    bot, (slot, row, col) = situations.with_one_inner_spot()
    game, only = resume_game(bot), squares_of(piece_in(bot, slot), row, col)
    game.press(str(slot + 1))
    assert game.preview("fits") == only
    for jump in ("f", "Shift+F"):
        game.press("ArrowDown", "Enter")
        assert game.preview("blocked")
        assert (game.state, game.held) == (visible_part(bot.state), slot)
        game.press(jump)
        assert game.preview("fits") == only


def test_keys_meant_for_a_field_a_dialog_a_button_or_the_browser_are_left_alone(resume_game):
    bot = played(3)
    game, before = resume_game(bot), visible_part(bot.state)
    page = game.page

    page.evaluate("document.querySelector('.status').append(document.createElement('input'))")
    page.get_by_role("textbox").press_sequentially("1u n")
    expect(page.get_by_role("textbox")).to_have_value("1u n")
    assert (game.state, game.held) == (before, None)

    game.board.focus()
    game.press("n", "1", "u", "Control+z", "Escape")
    assert (game.state, game.held) == (before, None)

    game.press("1")
    game.button("Menu").focus()
    for key in ("Enter", "Space"):
        game.press(key)
        expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
        game.press("Escape")
        expect(game.button("Menu")).to_be_focused()
    assert (game.state, game.held) == (before, 0)

    # This listener comes after the game's: it sees what the game did, then keeps the browser from acting.
    page.evaluate(
        """() => { window.taken = []; addEventListener("keydown", (event) => {
             if (event.defaultPrevented) taken.push(event.key);
             event.preventDefault() }) }"""
    )
    game.press("Control+r", "Meta+r", "Control+2", "Control+f", "Control+p", "Control+s", "Alt+ArrowLeft")
    assert page.evaluate("taken") == []
    expect(page.get_by_role("dialog")).to_have_count(0)

    game.press("ArrowUp", "Enter")
    assert game.state["hand"][0] is None, "steering by key takes the focus back from the button"


@pytest.mark.wide
def test_a_setting_switches_off_the_letters_and_digits_and_no_other_key(resume_game):
    bot = played(3)
    game = resume_game(bot)
    game.open_menu().get_by_role("link", name="Settings").click()
    game.page.get_by_role("switch", name="Single-key shortcuts").uncheck()
    game.press("Escape")
    expect(game.page.get_by_role("dialog")).to_have_count(0)

    game.board.focus()
    game.press(*"123ufhpnr")
    expect(game.page.get_by_role("dialog")).to_have_count(0)
    assert (game.state, game.held) == (visible_part(bot.state), None)

    game.slot(0).press("Enter")
    squares = game.preview()
    game.press("w", "a", "Shift+F", "ArrowUp")
    assert game.preview() == {(row - 1, col) for row, col in squares}
    game.press("Control+z")
    bot.play("undo")
    assert game.state == visible_part(bot.state)


def test_digits_and_wasd_go_by_position_and_other_letters_by_what_is_printed(resume_game):
    bot = played(3)
    game, before = resume_game(bot), visible_part(bot.state)
    for slot, printed in enumerate('&é"'):
        press_on_layout(game, f"Digit{slot + 1}", printed)
        assert game.held == slot

    # AZERTY. The keys with W and A printed on them are elsewhere, and do nothing.
    squares = game.preview()
    for code, printed in (("KeyW", "z"), ("KeyA", "q"), ("KeyZ", "w"), ("KeyQ", "a")):
        press_on_layout(game, code, printed)
    assert game.preview() == {(row - 1, col - 1) for row, col in squares}

    # Dvorak, in both cases.
    bot.play("undo")
    for undo, redo in ("uy", "UY"):
        press_on_layout(game, "KeyF", undo)
        assert game.state == visible_part(bot.state)
        press_on_layout(game, "KeyT", redo)
        assert game.state == before
    press_on_layout(game, "KeyU", "g")
    assert game.state == before


@pytest.mark.wide
def test_a_held_down_key_cannot_confirm(resume_game):
    bot = played(3)
    game = resume_game(bot)
    dialog, keyboard, run = game.page.get_by_role("dialog"), game.page.keyboard, game.run
    for name, letter in (("New game", "n"), ("Restart", "r")):
        for key in (letter, "Enter", "Space"):
            if key == "Enter":
                game.button("Menu").click()
                game.button(name).focus()
            else:
                game.button("Menu").focus()
            keyboard.down(key)
            if key == "Space":
                game.press(letter)
            dialog.get_by_role("button", name=name).focus()
            keyboard.down(key)
            keyboard.down(key)
            keyboard.up(key)
            assert dialog.is_visible(), (name, key)
            game.press("Escape")
    assert (game.run, game.state) == (run, visible_part(bot.state))


@pytest.mark.wide
def test_no_stray_key_wipes_a_long_run_even_when_enter_follows_it(resume_game):
    bot = played(60)
    game = resume_game(bot)
    run = game.run
    for key in "nr":
        game.press(key, "Enter", key, "Space", key, key, "Escape")
    game.press(*"abcdefgijklmoqstvwxz0123456789", "Backspace", "Delete", "Escape")
    assert (game.run, game.state) == (run, visible_part(bot.state))
