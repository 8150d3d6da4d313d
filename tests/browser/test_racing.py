"""A phone in a room: from the lobby into a round, and on to the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.friend import Friend, start_race
from tests.support.room_actions import begin_round, open_room

COUNTED_WAKE_LOCK = """
  window.locks = 0;
  Object.defineProperty(navigator, "wakeLock", {
    value: { request: async () => (locks++, { release: async () => locks-- }) },
  });
"""
SIZES = [(320, 568), (667, 375), (1366, 768)]


def board_boxes(page):
    boxes = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        boxes.append(page.locator("[data-board]").bounding_box())
    return boxes


@pytest.mark.wide
def test_a_racer_keeps_the_whole_board_is_fetched_for_the_next_round_and_is_told_of_removal(site, new_device):
    with Friend(site, "W" * 24) as host, Friend(site, "Tile Owl") as racer, Friend(site) as third:
        race = open_room(host, host, racer, third, rounds=2)
        begin_round(site, host, race)

        hosts = page_of(host, new_device(), "/play/classic/")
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
        begin_round(site, host, race)
        expect(page.locator("[data-extra=time] dt")).to_have_text("Round 2 of 2")

        ((racer_id,),) = site.sql("SELECT id FROM game_racer WHERE name='Tile Owl'")
        host.post(race, action="remove", racer=racer_id)
        expect(page.locator(".race")).to_contain_text("removed you")


@pytest.mark.wide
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


def test_a_game_waits_loaded_keeps_a_typed_name_and_calls_its_player_back(site, new_device):
    with Friend(site) as host, Friend(site) as racer, Friend(site) as rival:
        race = open_room(host, racer, rival, rounds=3)

        def move_clock(**span):
            site.skip(**span)
            host.post(race)  # The feeds' timers do not follow a clock that jumps.

        device = new_device(PHONE, service_workers="block")
        device.add_init_script(COUNTED_WAKE_LOCK)
        page = page_of(racer, device, race)
        page.wait_for_function("() => locks === 1")
        page.get_by_label("Your name").fill("Tile Owl")
        host.post(race, action="start")
        expect(page.locator(".race-start")).to_contain_text("Round 1 of 3")
        expect(page.locator("[data-board]")).to_have_count(0)
        assert "Tile Owl" in host.reads(race)

        loads = []
        page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
        move_clock(seconds=5)
        game, bot = game_on(page), racer.sit(race)
        expect(game.board).to_have_attribute("data-run", racer.run)
        game.play(bot.careful(1))
        expect(page.locator(".rivals .you b")).to_have_text(str(bot.state["score"]))
        assert (loads, page.url) == ([], site.url + race)

        rival.sit(race)
        racer.open(racer.run)
        played = len(bot.commands)
        bot.careless()
        racer.play(bot.commands[played:])
        expect(page.locator(".ending-headline")).to_have_text("1st of 2 so far")
        page.locator(".ending [data-action=new]").dispatch_event("click")
        page.get_by_role("dialog").get_by_role("button", name="New game").dispatch_event("click")
        expect(game.board).not_to_have_attribute("data-run", racer.run)
        for number, elsewhere in ((2, None), (3, "/together/")):
            if elsewhere:
                page.goto(site.url + elsewhere)
            move_clock(minutes=3)
            host.post(race, action="start")
            expect(page.locator(".race-start")).to_contain_text(f"Round {number} of 3")
            move_clock(seconds=5)
            expect(page.locator("[data-extra=time] dt")).to_have_text(f"Round {number} of 3")


@pytest.mark.wide
def test_a_waiting_game_starts_where_websockets_are_swallowed(site, new_device):
    with Friend(site) as racer, Friend(site) as rival:
        race, device = racer.open_lobby(rival), new_device(service_workers="block")
        device.add_init_script("WebSocket = class { close() {} }")
        racer.post(race, action="start")
        page = page_of(racer, device, f"{race}?ready")
        game, bot = game_on(page), racer.sit(race)
        game.play(bot.careful(1))
        expect(page.locator(".rivals .you b")).to_have_text(str(bot.state["score"]))


@pytest.mark.wide
def test_a_live_page_says_so_and_stops_asking_when_playing_together_is_switched_off(start_server, new_device):
    server = start_server()
    with Friend(server) as player:
        device = new_device(service_workers="block")
        device.add_init_script(COUNTED_WAKE_LOCK)
        page = page_of(player, device, player.open_lobby())
        page.wait_for_function("() => locks === 1")
        server.env["BLOCKFIT_TOGETHER"] = "off"
        server.restart()
        expect(page.locator("[data-out-of-touch]")).to_contain_text("no longer live", timeout=20_000)
        # The page lets its screen go dark only once it has stopped following.
        page.wait_for_function("() => locks === 0")
