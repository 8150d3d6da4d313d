"""The installed game, opened with no network, and upgraded."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from scripts.bundling import refresh_build
from tests.browser.around import open_panel
from tests.browser.faults import (
    SEED_7,
    await_new_service_worker,
    come_online,
    expect_saved,
    install,
    on_server,
    play_saved,
    reopen,
    stored_keys,
)
from tests.support.bot import Bot
from tests.support.editions import EDITIONS, ROOT


def releases_in_use(game):
    """The versions in the addresses of every file that the page has loaded."""
    addresses = game.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return set(re.findall(r"/static/(\w+)/", " ".join(addresses)))


def test_the_game_installs_then_opens_plays_hints_and_reviews_with_no_network(installable, bot):
    game, proxy = installable
    play_saved(game.visit(proxy.url + SEED_7), bot.careful(2))
    install(game)
    devtools = game.page.context.new_cdp_session(game.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    devtools.send("Network.clearBrowserCache")

    proxy.go_down()
    game = reopen(game, proxy.url)
    page, run = game.page, game.run
    game.expect_state(bot.state)
    game.button("Hint").click()
    expect(page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    bot.play("hint")
    game.press("Escape")
    game.play(bot.careless())
    game.expect_save("local")
    expect(open_panel(game, "Choose a game").locator(".edition-picture")).to_have_count(len(EDITIONS))
    game.press("Escape")
    you = open_panel(game, "You")
    expect(you.locator("[data-best]")).to_have_text(str(bot.state["score"]))
    expect(you.locator(".segments a:visible")).to_have_text(["Classic"])
    for title in ("Settings", "How to play"):
        you.get_by_role("link", name=title).click()
        page.get_by_role("dialog", name=title).get_by_role("button", name="Back").click()
    game.press("Escape")
    page.get_by_role("link", name="Friends").click()
    expect(page.get_by_role("dialog", name="You are offline")).to_contain_text("your moves will catch up")
    game.press("Escape")
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator(".analysis")).to_have_attribute("data-done", "")
    page.goto(f"{proxy.url}/statistics/")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    page.locator(".sections").get_by_role("link", name="Play").click()
    expect(page.locator(".placed")).to_have_text("0 moves")
    assert game.visit(f"{proxy.url}/runs/{run}/").run == run
    assert len(game.visit(f"{proxy.url}/play/grand/").state["board"]) > len(bot.state["board"])

    proxy.mend()
    come_online(game)
    game.expect_save()
    assert on_server(game, proxy.server, run)["state"] == bot.state


@pytest.mark.wide
def test_an_upgrade_never_mixes_releases_or_drops_the_outbox(start_server, start_proxy, open_game, tmp_path):
    for package in ("blockfit_site", "game", "frontend", "seeds"):
        shutil.copytree(ROOT / package, tmp_path / package)
    bot, server = Bot(), start_server(env={"PYTHONPATH": str(tmp_path)})
    proxy = start_proxy(server)
    game = open_game(server=proxy, service_workers="allow")
    install(game)
    (old,) = releases_in_use(game)

    server.stop()
    with (tmp_path / "frontend/sync/outbox.js").open("a") as module:
        module.write("globalThis.isUpgraded = true;\n")
    refresh_build(tmp_path)
    game.play(bot.careful(2))
    game.reload()
    assert (releases_in_use(game), game.page.evaluate("window.isUpgraded")) == ({old}, None)

    game.page.context.route("**/api/play/*", lambda route: route.abort())
    proxy.websockets = "refuse"
    server.start()
    game.reload()
    (new,) = releases_in_use(game)
    assert new != old
    game.page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
    await_new_service_worker(game.page)

    proxy.go_down()
    game.reload()
    assert (releases_in_use(game), game.page.evaluate("window.isUpgraded")) == ({new}, True)
    assert len(stored_keys(game, "move:")) == 2
    proxy.websockets = "pass"
    proxy.mend()
    come_online(game)
    expect_saved(game, server, bot)


@pytest.mark.wide
def test_offline_you_offers_what_works_and_play_gives_a_game(open_game, proxy):
    game = open_game("/play/grand/?seed=7", server=proxy, service_workers="allow")
    page, sections = game.page, game.page.locator(".sections")
    install(game)
    proxy.go_down()
    game.play(Bot("grand").careless(), by="tap")
    sections.get_by_role("link", name="You").click()
    expect(page.get_by_role("dialog", name="You")).to_contain_text("stars in Grand")

    page.goto(f"{proxy.url}/runs/")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("switch", name="Sound")).to_be_visible()
    sections.get_by_role("link", name="Play").click()
    expect(page.locator(".placed")).to_have_text("0 moves")
    assert len(game.state["board"]) == 12


@pytest.mark.wide
def test_a_language_chosen_while_the_copy_is_on_its_way_is_the_offline_one(open_game, proxy):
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
