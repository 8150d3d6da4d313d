"""Daily and Friends lead with their one job, on the smallest phone too."""

from playwright.sync_api import expect

from tests.browser.together import page_of
from tests.support.friend import BOARD, Friend
from tests.support.width import sampled

SMALL_PHONE = (320, 568)


@sampled("language", ["en", "de", "ru", "fr", "ar"], 0)
def test_daily_leads_with_the_game_and_then_with_the_result_and_ranking(server, new_device, language):
    with Friend(server) as player, Friend(server, "Gap Fox") as rival:
        rival.finish_daily()
        rival.post(BOARD)
        page = page_of(player, new_device(SMALL_PHONE, locale=language), "/daily/")
        expect(page.locator("main .primary")).to_be_in_viewport(ratio=1)
        player.finish_daily()
        for part in (".daily-medal", ".daily-own .primary", "[data-part=entries] li", "[value=calendar]"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=1)
        expect(page.locator(".calendar")).to_be_hidden()
        page.locator("[value=calendar]").check()
        expect(page.locator(".calendar")).to_be_in_viewport()


@sampled(("typed", "seats"), [("", "40"), ("12", "12")])
def test_hosting_offers_a_room_s_numbers_and_keeps_those_that_were_typed(server, new_device, typed, seats):
    with Friend(server) as player:
        page = page_of(player, new_device(SMALL_PHONE), "/together/")
        expect(page.get_by_role("link", name="Start a group")).to_be_in_viewport(ratio=1)
        page.locator("summary", has_text="Play live").click()
        page.get_by_text("Options").click()
        if typed:
            page.get_by_label("Seats").fill(typed)
        page.get_by_role("switch", name="Host a room").press("Space")
        page.get_by_role("button", name="Open the room").click()
        expect(page.locator(".facts")).to_have_text(f"3 rounds 3 minutes a round {seats} seats")
