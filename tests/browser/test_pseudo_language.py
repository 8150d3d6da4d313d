"""Every screen in made-up languages: all is translated, longer words fit, and play is not mirrored."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.around import store
from tests.browser.audits import layout_faults_at
from tests.browser.game_page import GamePage
from tests.browser.situations import before_a_clear
from tests.support.clocked import ClockedServer
from tests.support.friend import Friend
from tests.support.pseudo_language import ACCENTED, RIGHT_TO_LEFT, pseudo, write_pseudo_catalogues
from tests.support.scratch_tree import copy_source
from tests.support.width import by_width

SIZES = [(568, 320), (1366, 768), (320, 568)]
_CHECKS = Path(__file__).with_name("language_faults.js").read_text()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    tree = tmp_path_factory.mktemp("pseudo")
    server = ClockedServer(tree / "server")
    server.env["PYTHONPATH"] = copy_source(tree)["PYTHONPATH"] + os.pathsep + server.env["PYTHONPATH"]
    write_pseudo_catalogues(tree / "game/locale")
    with server:
        yield server


def language_faults(page):
    return page.evaluate(f"() => {{ {_CHECKS}; return [...escapedText(), ...reversedParts()] }}")


def faults_along(parts, site, page, sizes):
    faults = []
    for name in (name for part in parts for name in part(site, page)):
        found = language_faults(page) + layout_faults_at(page, sizes, large_text=True)
        faults += [f"{name}: {fault}" for fault in found]
    return faults


def test_the_checks_find_what_escaped_or_is_reversed(new_device):
    message = pseudo("<b>%(name)s</b> wins the race")
    assert message == "[<b>%(name)s</b> ŵíññš ţĥĥé ŕááçéé]"
    page = new_device().new_page()
    page.set_content("""<body dir="rtl"><p title="Stars">[ŵíñ] Go</p><p>+12</p><p><b>3</b> / 8</p>
      <p dir="ltr">4 / 5</p><p class="tray"><button></button><button></button></p>""")
    assert language_faults(page) == [
        '"[ŵíñ] Go" is not translated',
        '"Stars" is not translated',
        '"+1" is reversed',
        '"3 / 8" is reversed',
        "tray is mirrored",
    ]


def test_every_screen_is_translated_and_holds_longer_words(site, new_device):
    page = new_device(SIZES[-1], locale=ACCENTED).new_page()
    assert faults_along(by_width([tour.game], tour.PARTS), site, page, by_width(SIZES[-1:], SIZES)) == []


@pytest.mark.wide
def test_right_to_left_mirrors_the_page_but_not_what_is_played_with(site, new_device):
    page = new_device(SIZES[-1], locale=RIGHT_TO_LEFT).new_page()
    assert faults_along([tour.pages, tour.ending], site, page, SIZES[-1:]) == []


@pytest.mark.motion
def test_right_to_left_a_drag_its_effects_and_the_arrows_land_where_they_point(site, new_device):
    page = new_device(locale=RIGHT_TO_LEFT).new_page()
    game, (bot, (slot, row, col)) = GamePage(page), before_a_clear("streak")
    with Friend(site) as player:
        tour.visit(page, player, f"/runs/{store(player, bot)}/", ".piece")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert game.centre_of(page.locator(".stats"))[0] > game.centre_of(game.board)[0]

    with game.dragging(slot, row, col):
        piece, corner = page.locator(".floating .piece"), game.point(row, col)
        page.wait_for_function("() => document.getAnimations().length === 0")
        box = piece.bounding_box()
        assert (box["x"], box["y"]) == pytest.approx(corner, abs=3)
        line = [game.square(*spot).bounding_box() for spot in game.clearing]
        assert language_faults(page) == []
        # Effects are held at their start, to be measured.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    bot.play((slot, row, col))
    game.expect_state(bot.state)
    game.wait_for_words()
    middle = [
        sum(box[at] + box[span] / 2 for box in line) / len(line)
        for at, span in (("x", "width"), ("y", "height"))
    ]
    assert game.centre_of(page.locator(".effects .beam")) == pytest.approx(middle, abs=3)
    assert language_faults(page) == []

    game.press("f", "ArrowRight")
    before = game.preview()
    game.act("left")
    assert game.preview() == {(row, col - 1) for row, col in before}
    game.press("ArrowRight")
    assert game.preview() == before
    arrow = page.locator("[data-action=left] use")
    expect(arrow).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    expect(page.locator(".tools [data-action=undo] use")).to_have_css(
        "transform", "matrix(-1, 0, 0, 1, 0, 0)"
    )
