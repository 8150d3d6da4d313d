"""Starting, joining and leading a group on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import PHONE
from tests.browser.together import page_of
from tests.browser.tour import become_owner
from tests.support.groups import Group


def test_one_link_and_one_tap_lead_a_newcomer_into_todays_game(site, new_device):
    maker, guest = new_device(PHONE).new_page(), new_device(PHONE).new_page()
    maker.goto(f"{site.url}/groups/")
    maker.get_by_label("The group’s name").fill("The Parks")
    maker.get_by_label("Your name").fill("Ann")
    maker.get_by_role("button", name="Get the link").click()
    guest.goto(maker.locator("[data-invite]").get_attribute("data-invite"))
    expect(guest.get_by_label("Your name")).to_be_focused()
    guest.keyboard.type("Ben")
    guest.get_by_role("button", name="Join and play").click()
    expect(guest.locator("[data-piece]")).to_have_count(3)
    expect(guest.locator(".bar")).to_contain_text("Classic · Daily")


@pytest.mark.wide
def test_a_leader_moves_a_member_to_a_new_device_and_hides_the_ranking(site, friend, new_device):
    group = Group(site, friend(), kind="class")
    for name in ("Sam", "Sam"):
        group.add(friend(), name)
    page = page_of(group.leader, new_device(PHONE), f"{group.path}settings/2/")
    page.locator("[data-asks=ask-move]").click()
    page.get_by_label("Their name on the new device").select_option(label="Sam (2)")
    page.get_by_role("dialog").get_by_role("button", name="Move to the new device").click()
    page.get_by_role("switch", name="Hide the table").click()
    expect(page.get_by_role("switch", name="Hide the table")).to_be_checked()
    assert group.names == ["Ann", "Sam"]


@pytest.mark.wide
@pytest.mark.parametrize(
    "path", ["/groups/", "{invitation}", "{group}settings/?invitation", "{group}settings/2/", "owner"]
)
def test_a_page_is_accessible_and_holds_at_every_size(site, friend, new_device, path):
    group = Group(site, friend(), "W" * 24, title="W" * 40, kind="class")
    group.add(friend(), "M" * 24)
    viewer = friend() if path == "{invitation}" else group.leader
    address = path.format(group=group.path, invitation=group.invitation)
    page = page_of(viewer, new_device(PHONE), "/help/" if path == "owner" else address)
    if path == "owner":
        become_owner(site, page)
        page.locator("#groups .link-rows a").first.click()
        page.locator(".short-rows").wait_for()
    assert axe_faults(page) + layout_faults(page) == []
