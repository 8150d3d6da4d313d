"""News reaches the Friends link, an open panel, and a member's replay."""

import re

from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of, watched_board
from tests.support.friend import Friend
from tests.support.groups import Group


def test_the_badge_leads_to_live_news_and_on_to_a_replay(server, new_device):
    with Friend(server) as ann, Friend(server) as ben:
        group = Group(server, ann)
        ann.finish_daily()
        group.add(ben, "Ben")
        page = page_of(ann, new_device(PHONE), "/play/classic/")
        game_on(page)
        link = page.get_by_role("link", name="Friends")
        expect(link).to_have_accessible_name(re.compile("Friends ?1 new thing from friends"))
        expect(page.locator("[data-action=back]")).to_have_attribute("data-has-news", "")
        assert "/together/" not in page.url
        link.click()
        expect(page.locator("[data-new]")).to_contain_text(["Ben joined."])
        expect(page.locator("[data-has-news]")).to_have_count(0)
        with page.expect_response("**/together/seen/"):
            board = ben.finish_daily().state["board"]
        assert ann.http.get("/together/news/").json()["count"] == 0
        page.context.set_offline(True)
        expect(page.get_by_text("No connection, so this may be out of date.")).to_be_visible()
        page.context.set_offline(False)
        page.keyboard.press("Escape")
        expect(page.locator("[data-friends-feed]")).to_have_count(0)
        link.click()
        page.get_by_role("link", name="Ben scored").click()
        page.get_by_role("link", name="Today").click()
        expect(page.locator(".replay [data-filled]").first).to_be_visible()
        assert watched_board(page) == [re.sub("[^.]", "#", row) for row in board]
