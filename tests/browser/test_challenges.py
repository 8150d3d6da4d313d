"""Challenges in the browser: a member's from the tap to the rematch, and a link's report to its sender."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.groups import make_group


def finish(player, path):
    player.play(player.sit(path).careless())


def test_a_member_is_challenged_with_one_tap_and_the_ending_follows_their_game(site, friend, new_device):
    group = make_group(site, friend, size=2)
    ann, ben = group.members
    page = page_of(ann, new_device(PHONE), f"{group.path}members/2/")
    page.get_by_role("button", name="Challenge").click()
    page.wait_for_url(re.compile("/runs/"))
    first = page.url
    finish(ann, urlsplit(first).path)
    headline = page.locator(".ending-headline")
    expect(headline).to_have_text("Waiting for \u2068Ben\u2069")
    duel = ben.post(f"{group.path}challenges/", member=1).headers["location"]
    finish(ben, ben.http.get(duel).headers["location"])
    expect(headline).to_have_text("It’s a tie!")
    expect(page.locator(".ending .match-board")).to_have_count(2)
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: "/runs/" in url and url != first)
    assert "challenges you" in ben.reads("/together/")


@pytest.mark.wide
def test_a_links_taker_is_told_first_and_chooses_what_the_sender_sees(site, friend, new_device):
    sender, taker = friend("Ann"), friend("Ben")
    store(sender, played(to_the_end=True))
    panel, link = f"/runs/{sender.run}/share/", sender.share("challenge")
    game = game_on(page_of(taker, new_device(PHONE), link))
    expect(game.page.locator(".notice")).to_contain_text("will see your result")
    game.play(Bot().careless())
    expect(game.page.locator(".notice")).to_be_hidden()
    expect(game.page.locator(".report-name input")).to_have_value("Ben")
    assert "Ben" not in sender.reads(panel)
    game.button("Send name").click()
    expect(game.page.locator(".report-name")).to_have_count(0)
    assert "Ben You tied at" in sender.reads(panel)
    game.button("More").click()
    game.button("Keep it private").click()
    expect(game.button("Send my result")).to_be_visible()
    assert "Who took" not in sender.reads(panel)
