"""A member's day, from the group's page through the daily game's ending and back."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import PHONE
from tests.browser.together import page_of
from tests.support.friend import BOARD
from tests.support.groups import make_group
from tests.support.seasons import LEVELS, play_daily


def test_a_member_finishes_sees_how_they_stand_and_follows_the_others(site, friend, new_device):
    group = make_group(site, friend)
    ann, ben, cai = group.members
    play_daily(ben, 4)
    page = page_of(ann, new_device(PHONE), group.path)
    expect(page.locator("[data-member='2']")).to_contain_text("Played")
    expect(page.locator("[data-today]")).to_have_count(0)
    page.get_by_role("link", name="Play today’s game").click()
    page.locator(".next-medal").wait_for()
    play_daily(ann, 1)
    expect(page.get_by_text("2nd of 2 in your group.").first).to_be_visible()
    expect(page.get_by_role("button", name="Post score")).to_have_count(0)
    page.get_by_role("link", name="See your group").click()
    expect(page.locator("[data-today]")).to_have_count(2)
    score = play_daily(cai, 5)
    expect(page.locator("[data-member]").first).to_have_attribute("data-today", str(score))


@pytest.mark.wide
def test_the_pages_of_a_season_are_accessible_and_hold_at_every_size(site, friend, new_device):
    first = (site.now.replace(day=1) + timedelta(days=32)).replace(day=1)
    site.set_time(first - timedelta(days=1))
    group, month = make_group(site, friend, size=9, name="W" * 24, title="W" * 24), f"{site.now:%Y-%m}"
    group.add(friend(), "M" * 24)
    for _ in range(2):
        for index, player in enumerate(group.members[:-1]):
            play_daily(player, -(index + 1) % LEVELS, first=["hint"] * (index == 3))
        if site.now < first - timedelta(hours=12):
            site.next_day()
    device, faults = new_device(PHONE), []
    for path in (group.path, f"{group.path}seasons/", f"{group.path}seasons/{month}/", BOARD):
        page = page_of(group.leader, device, path)
        page.locator("details").evaluate_all("all => all.forEach((details) => { details.open = true })")
        faults += [f"{path}: {fault}" for fault in axe_faults(page) + layout_faults(page)]
        page.close()
    assert not faults, "\n".join(faults[:20])
