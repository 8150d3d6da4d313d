"""A player who is alone races computers, whose moves their own browser works out."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.test_room import press
from tests.browser.together import game_on, page_of, site_for
from tests.conftest import EACH_BACKEND
from tests.support.room_actions import act, results


@pytest.fixture(params=EACH_BACKEND)
def site(request):
    with site_for(request, request.param) as server:
        yield server


def test_a_lone_player_adds_computers_and_races_them(site, friend, new_device):
    ana = friend("Ana")
    race = ana.open_lobby()
    page = page_of(ana, new_device(PHONE), race)
    expect(page.locator("#race-start")).to_be_disabled()
    press(page.get_by_role("button", name="Add a computer"))
    expect(page.locator("#race-start")).to_be_enabled()
    for name in ("Robot Coach", "Sly Fox"):
        press(page.get_by_role("button", name="Choose which"))
        press(page.get_by_role("dialog").get_by_role("button", name=name))
        expect(page.get_by_role("dialog")).to_be_hidden()
    press(page.get_by_role("button", name="Take out Sly Fox"))
    expect(page.get_by_role("img", name="Computer")).to_have_count(2)
    act(ana, race, "start")
    site.skip(seconds=25)
    game_on(page)
    scores = page.locator(".rivals li:has([data-computer]) b")
    for score in (scores.first, scores.last):
        expect(score).not_to_have_text("0", timeout=20_000)
    site.skip(minutes=3)
    assert [row[2] > 0 for row in results(ana, race)] == [True, True, False]
