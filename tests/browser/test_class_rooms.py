"""A lesson, from the leader's title to the term's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import PHONE
from tests.browser.together import page_of
from tests.support.class_rooms import class_room, play_room
from tests.support.groups import make_group


def test_a_room_appears_on_a_members_page_and_takes_one_tap(site, friend, new_device):
    group = make_group(site, friend, kind="class")
    leader, pupil = (page_of(each, new_device(PHONE), group.path) for each in group.members[:2])
    leader.get_by_role("textbox", name="The room’s title").fill("Fractions")
    leader.get_by_role("button", name="Open a room").click()
    expect(pupil.locator("[data-open-room]")).to_contain_text("Fractions")
    pupil.get_by_role("button", name="Join the race").click()
    expect(pupil.locator(".own-name")).to_contain_text("Ben")
    expect(leader.locator(".roster")).to_contain_text("Ben")


@pytest.mark.wide
def test_the_pages_of_a_term_are_accessible_and_hold_at_every_size(site, friend, new_device):
    group = make_group(site, friend, kind="class", title="W" * 40)
    leader, ben, _cai = group.members
    longest, term = group.add(friend(), "M" * 24), f"{group.path}terms/2/"
    leader.post(f"{group.path}terms/1/", action="begin", title="W" * 40)
    play_room(site, group, {ben: 3, longest: 1}, title="W" * 40)
    race, faults = class_room(group, title="M" * 40), []
    for viewer, path in [
        (leader, group.path),
        (leader, term),
        (ben, group.path),
        (ben, term),
        (friend(), race),
    ]:
        page = page_of(viewer, new_device(PHONE), path)
        page.locator("details").evaluate_all("all => all.forEach((details) => { details.open = true })")
        faults += [f"{path}: {fault}" for fault in axe_faults(page) + layout_faults(page)]
        page.close()
    assert not faults, "\n".join(faults[:20])
