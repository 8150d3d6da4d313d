"""The installed game, opened with no network, and upgraded."""

import re
import shutil

from playwright.sync_api import expect

from scripts.bundling import refresh_build
from tests.browser.around import open_panel
from tests.browser.faults import (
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
from tests.support.editions import ROOT


def releases_in_use(game):
    """The versions in the addresses of every file that the page has loaded."""
    addresses = game.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return set(re.findall(r"/static/(\w+)/", " ".join(addresses)))


def test_the_game_installs_then_opens_plays_hints_and_reviews_with_no_network(open_game, start_proxy):
    bot, proxy = Bot(), start_proxy()
    game = open_game(server=proxy, service_workers="allow", reduced_motion="reduce")
    play_saved(game, bot.careful(2))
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
    expect(open_panel(game, "How to play")).to_contain_text("piece")
    for tab, title in [
        ("Games", "All games"),
        ("Stars", "Stars"),
        ("Settings", "Settings"),
        ("Help", "How to play"),
    ]:
        page.get_by_role("navigation", name="Sections").get_by_role("link", name=tab).click()
        expect(page.get_by_role("dialog", name=title)).to_be_visible()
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
