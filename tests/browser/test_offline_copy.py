"""What the offline copy gives for You, for Play after an ending, and in a language chosen early."""

from playwright.sync_api import expect

from tests.browser.around import open_panel
from tests.browser.faults import await_new_service_worker, install
from tests.support.bot import Bot


def test_offline_you_offers_what_works_and_play_gives_a_game(open_game, start_proxy):
    proxy = start_proxy()
    game = open_game("/play/grand/?seed=7", server=proxy, service_workers="allow")
    page, sections = game.page, game.page.locator(".sections")
    install(game)
    proxy.go_down()
    game.play(Bot("grand").careless(), by="tap")
    sections.get_by_role("link", name="You").click()
    page.locator(".panel-body").get_by_role("link", name="Stars").click()
    expect(page.get_by_role("dialog", name="Stars")).to_contain_text("stars in Grand")

    page.goto(f"{proxy.url}/runs/")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("switch", name="Sound")).to_be_visible()
    sections.get_by_role("link", name="Play").click()
    expect(page.locator(".placed")).to_have_text("0 moves")
    assert len(game.state["board"]) == 12


def test_a_language_chosen_while_the_copy_is_on_its_way_is_the_offline_one(open_game, start_proxy):
    proxy = start_proxy()
    game = open_game(server=proxy, service_workers="allow")
    page, held = game.page, []
    choice = open_panel(game, "Settings").locator("[data-language]")
    # The copy's pages are then fetched, in English, and only its files are still to come.
    page.context.route("**/review.js", lambda route: held.append(route))
    page.context.wait_for_event("request", lambda request: request.url.endswith("/review.js"))
    choice.select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    held[0].continue_()
    page.context.unroute_all()
    install(game)
    page.wait_for_function(
        "() => (caches.keys().then((names) => (window.kept = names)), `${window.kept}`.includes('-de'))"
    )
    await_new_service_worker(page)
    proxy.go_down()
    game.reload()
    expect(page.locator("html")).to_have_attribute("lang", "de")
