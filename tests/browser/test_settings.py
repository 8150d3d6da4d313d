import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.around import open_panel, show_document
from tests.support.width import sampled

PAPER = {"Light": "rgb(247, 240, 227)", "Dark": "rgb(18, 21, 31)", "High contrast": "rgb(0, 0, 0)"}
SWITCHES = {"Sound": False, "Vibration": True, "Single-key shortcuts": True}


def expect_theme(page, name):
    expect(page.locator("html")).to_have_css("background-color", PAPER[name])


@sampled("frame", ["dialog", "page"])
def test_settings_apply_at_once_in_every_tab_and_survive_a_reload(open_game, frame):
    game = open_game()
    other = game.another_tab()
    panel = show_document(game, "Settings", frame)
    for name, default in SWITCHES.items():
        expect(panel.get_by_role("switch", name=name)).to_be_checked(checked=default)
        panel.get_by_role("switch", name=name).click()
    for name in ("Dark", "Light", "High contrast"):
        panel.get_by_role("radio", name=name).check()
        expect_theme(game.page, name)
    expect_theme(other.page, "High contrast")
    expect(other.page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", "true")
    other.press("1")
    assert other.held is None

    other.reload()
    panel = open_panel(other, "Settings")
    expect(panel.get_by_role("radio", name="High contrast")).to_be_checked()
    for name, default in SWITCHES.items():
        expect(panel.get_by_role("switch", name=name)).to_be_checked(checked=not default)


def test_the_theme_follows_the_system_until_one_is_chosen_and_then_never_flashes(open_game, sqlite_server):
    game = open_game()
    expect_theme(game.page, "Light")
    game.page.emulate_media(color_scheme="dark")
    expect_theme(game.page, "Dark")
    open_panel(game, "Settings").get_by_role("radio", name="Light").check()
    # Nothing can be painted before there is a body.
    game.page.add_init_script(
        """new MutationObserver(() => {
             if (document.body) window.firstTheme ??= `${document.documentElement.dataset.theme}`;
           }).observe(document, { childList: true, subtree: true })"""
    )
    for path in ("/", "/help/", "/no-such-page/"):
        game.page.goto(sqlite_server.url + path)
        assert game.page.evaluate("firstTheme") == "light"
        expect_theme(game.page, "Light")


@pytest.mark.wide
def test_a_qr_code_stays_dark_on_white_when_the_browser_darkens_pages(open_game):
    game = open_game()
    game.page.context.new_cdp_session(game.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    open_panel(game, "Settings").get_by_role("radio", name="Light").check()
    game.page.get_by_role("link", name="Your data").click()
    game.button("Make a link").click()
    picture = Image.open(io.BytesIO(game.page.locator(".qr-code").screenshot())).convert("L")
    assert (picture.getpixel((picture.width // 2, 4)), picture.getextrema()[0]) == (255, 0)
