"""Ann's browser, which she shares with Fox. Both leave moves in it that the server never got."""

import json

from playwright.sync_api import expect, sync_playwright

from game.adventure.stages.worlds import adventure
from tests.browser.faults import place_anywhere, play_saved
from tests.browser.game_page import GamePage
from tests.browser.matches import SEEDS_FROM_7
from tests.browser.test_shared_device import switch_to
from tests.browser.together import become
from tests.formats.writing.games import bot_on, dig
from tests.server.forms import submit
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.clocked import ZONE
from tests.support.process import wait_until
from tests.support.programs import require_program
from tests.support.puzzles import PUZZLES, address_of, solution_of

FOXS_GAME = "/play/burst/?seed=5"
SETTINGS = {"sound": True, "vibration": True, "shortcuts": True, "theme": "dark", "language": "de"}


def browse(story):
    """Returns the content of `browser.json`."""
    server = story.server
    story.leave_a_room_open()
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=require_program("chromium")) as app,
    ):
        device = app.new_context(service_workers="block", reduced_motion="reduce", timezone_id=ZONE.key)
        device.clock.set_system_time(server.now)
        game = GamePage(become(story.ann, device).new_page())
        _play_online(game, story)
        _add_player(game.page, server.url, "Fox")
        play_saved(game.visit(server.url + FOXS_GAME), Bot("burst", 5).careful(2))
        held = (f"{each['name']}={each['value']}" for each in device.cookies() if "csrf" not in each["name"])
        fox = story.people["fox"] = Client(server.url, "http", cookie="; ".join(held))
        assert submit(fox, story.family.invitation, action="join", name="Fox").status_code == 302
        game.page.goto(server.url + story.paths["family"])
        game.page.wait_for_function(
            "() => Object.keys(localStorage).some((key) => key.endsWith('key-offered'))"
        )
        unsent = _play_unheard(game, story)
        _choose_language(game.page, server.url)
        state = device.storage_state()
    (origin,) = state["origins"]
    items = {item["name"]: item["value"] for item in origin["localStorage"]}
    return {
        "unsent": unsent,
        "settings": SETTINGS,
        "cookies": [{key: each[key] for key in ("name", "value", "httpOnly")} for each in state["cookies"]],
        "localStorage": {name: value for name, value in items.items() if name.startswith("blockfit:")},
    }


def _play_online(game, story):
    url, page = story.server.url, game.page
    page.goto(f"{url}/settings/")
    page.locator("[name=sound]").check()
    page.get_by_label("Dark").check()
    play_saved(game.visit(url + address_of(PUZZLES[1])), solution_of(PUZZLES[1]))
    for path in (
        "/play/boxes/",
        "/puzzles/endless/",
        "/daily/classic/",
        f"/adventure/{adventure().stages[1].id}/",
    ):
        place_anywhere(game.visit(url + path))
        game.expect_save()
    for name in ("challenge taken", "duel"):
        game.visit(url + story.paths[name]).expect_save()
    for path in ("/puzzles/", "/adventure/", "/opponents/?edition=classic", story.paths["seat"]):
        page.goto(url + path)
        game.wait_for_words()
    page.goto(f"{url}/you/?edition=classic")
    wait_until(lambda: len(story.server.sql("SELECT seq FROM game_gamereport")) > 1, "the browser's report")


def _add_player(page, url, name):
    page.goto(f"{url}/players/")
    page.get_by_label("The new player’s name").fill(name)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("[data-menu] .face")).to_be_visible()


def _play_unheard(game, story):
    """Returns each run's owner, and the `seq` and `state` that it must reach on a server."""
    server, device, unsent = story.server, game.page.context, {}

    def note(name, bot):
        game.expect_state(bot.state)
        unsent[game.run] = {"by": name, "seq": len(bot.commands), "state": json.loads(json.dumps(bot.state))}

    foxes = Bot("burst", 5)
    foxes.careful(2)
    device.route("**/api/play/", lambda route: route.abort())
    device.route_web_socket("**/ws/play/", lambda socket: socket.close())
    game.visit(server.url + FOXS_GAME)
    game.play(foxes.careful(2))
    note("fox", foxes)
    switch_to(game, "Annika")
    game.visit(f"{server.url}/adventure/{adventure().stages[2].id}/")
    stage = bot_on(json.loads(game.page.locator("#boot").text_content())["session"])
    game.play(dig(stage, 4))
    note("ann", stage)
    device.add_init_script(SEEDS_FROM_7)
    game.visit(f"{server.url}/match/?opponent=snail&edition=boxes")
    expect(game.page.locator("[data-rival-score]")).to_be_visible()
    match = Bot("boxes", 7, hands=15)
    game.play(match.careful(3))
    note("ann", match)
    return unsent


def _choose_language(page, url):
    page.goto(f"{url}/settings/")
    with page.expect_navigation():
        page.locator("[data-language]").select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
