"""The game page of someone in a room."""

from playwright.sync_api import expect

from tests.browser.together import game_on, page_of
from tests.support.friend import Friend, start_race

SIZES = [(320, 568), (667, 375), (1366, 768)]


def board_boxes(page):
    boxes = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        boxes.append(page.locator("[data-board]").bounding_box())
    return boxes


def test_a_racer_keeps_the_whole_board_is_fetched_for_the_next_round_and_is_told_of_removal(site, new_device):
    with Friend(site, "W" * 24) as host, Friend(site, "Tile Owl") as racer, Friend(site) as third:
        race = host.post("/races/", edition="classic", hosted="on", rounds=2).headers["location"]
        for player in (host, racer, third):
            player.post(race, action="join")
        host.post(race, action="start")
        site.skip(seconds=5)

        hosts = page_of(host, new_device(reduced_motion="reduce"), "/play/classic/")
        ordinary = board_boxes(game_on(hosts).page)
        hosts.goto(site.url + race)
        expect(hosts.locator("[data-extra=time] dt")).to_have_text("Round 1 of 2")
        assert board_boxes(hosts) == ordinary
        hosts.get_by_role("link", name="Host").click()
        expect(hosts.get_by_role("button", name="End the round").first).to_be_visible()
        hosts.close()

        racer.play(racer.sit(race).careless())
        site.skip(minutes=3)
        page = page_of(racer, new_device(), f"/runs/{racer.run}/")
        expect(page.locator(".ending-headline")).to_have_text("1st of 3 so far")
        host.post(race, action="start")
        site.skip(seconds=5)
        expect(page.locator("[data-extra=time] dt")).to_have_text("Round 2 of 2")

        ((racer_id,),) = site.sql("SELECT id FROM game_racer WHERE name='Tile Owl'")
        host.post(race, action="remove", racer=racer_id)
        expect(page.locator(".race")).to_contain_text("removed you")


def test_a_racer_whose_moves_get_no_answer_is_told_until_they_do(site, new_device):
    with Friend(site) as racer, Friend(site) as rival:
        race, device = start_race(site, racer, rival), new_device(service_workers="block")
        # As on a network that blocks websockets and holds moves back, while the device counts as online.
        device.add_init_script(
            "WebSocket = class extends WebSocket { constructor(to) { super(`${to}no/`) } }"
        )
        held, is_holding = [], True
        device.route("**/api/play/", lambda route: held.append(route) if is_holding else route.continue_())
        page = page_of(racer, device, race)
        game_on(page).play(racer.sit(race).careful(1))
        expect(page.get_by_role("alert").get_by_text("your moves are not counting")).to_be_visible()
        is_holding = False
        for route in held:
            route.continue_()
        expect(page.locator(".not-counting")).to_have_count(0)
        expect(page.locator(".rivals .you b")).not_to_have_text("0")
