"""A player's own data, as they handle it: linking, unlinking, export, import and deletion."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures, open_panel
from tests.browser.faults import (
    come_online,
    expect_saved,
    notice,
    on_server,
    play_saved,
    player_of,
    stored_keys,
)
from tests.server.forms import logs_of
from tests.support.bot import Bot


def open_data(game):
    open_panel(game, "Settings").get_by_role("link", name="Your data").click()
    panel = game.page.get_by_role("dialog", name="Your data")
    expect(panel).to_be_visible()
    return panel


def make_link(game):
    panel = open_data(game)
    panel.get_by_role("button", name="Make a link").click()
    link = panel.get_by_label("Link for your other device").input_value()
    game.press("Escape")
    return "/link/" + link.partition("/link/")[2]


def follow_link(game, address):
    game.page.goto(address)
    game.button("Continue here").or_(game.button("These games are mine")).click()
    expect(game.board).to_be_visible()


def delete_everything(game):
    panel = open_data(game)
    panel.get_by_text("Delete my data").click()
    panel.get_by_role("button", name="Delete everything").click()


def expect_erased(game, server):
    """The page, the browser's storage and the server have no move between them."""
    expect(game.board.locator("[data-filled]")).to_have_count(0)
    expect(game.board).to_be_visible()
    game.expect_save()
    assert figures(game)["Best"] == "0"
    assert stored_keys(game, "move:") + stored_keys(game, "log:") == []
    with player_of(game, server) as player:
        assert [run for run in player.http.get("/data/export/").json()["runs"] if run["commands"]] == []


@pytest.fixture
def laptop(open_game, bot):
    game = open_game(reduced_motion="reduce")
    play_saved(game, bot.careful(2))
    return game


def test_a_link_merges_two_devices_by_its_button_and_unlinking_wipes_one(
    laptop, bot, open_game, sqlite_server
):
    own, phone = Bot(seed=8), open_game("/play/classic/?seed=8")
    play_saved(phone, own.careful(1))
    own_run, link = phone.run, sqlite_server.url + make_link(laptop)
    assert phone.page.goto(link).ok  # Merely looking does not spend it.
    follow_link(phone, link)
    assert phone.run == laptop.run
    phone.play(bot.careful(1))
    expect_saved(laptop, sqlite_server, bot)
    assert on_server(laptop, sqlite_server, own_run)["state"] == own.state
    assert "This device is linked" in phone.page.request.get(link).text()

    open_data(laptop).get_by_role("button", name="Unlink").click()
    question = laptop.page.get_by_role("dialog", name="Unlink Chrome on Linux (")
    expect(question).to_contain_text("moves that it has not sent")
    laptop.page.evaluate("history.back()")
    expect(question).to_be_hidden()
    assert len(laptop.page.request.get(f"{sqlite_server.url}/data/").text().split("data-asks")) == 2
    laptop.page.get_by_role("button", name="Unlink Chrome").press("Enter")
    question.get_by_role("button", name="Unlink it").click()
    expect(notice(phone)).to_contain_text("started over")
    expect_erased(phone, sqlite_server)
    expect_saved(laptop, sqlite_server, bot)


@pytest.mark.wide
def test_a_typed_code_links_a_device_and_both_are_told(laptop, open_game):
    laptop.page.set_viewport_size({"width": 390, "height": 844})
    laptop.page.evaluate(
        "document.addEventListener('blockfit:data-changed', () => (window.isChanged = true))"
    )
    panel = open_data(laptop)
    panel.get_by_role("button", name="Make a link").click()
    expect(panel).to_contain_text("Only this computer can reach the game")
    code = panel.locator(".link-code")
    assert code.evaluate("code => code.scrollWidth <= code.clientWidth && code.offsetHeight > 30")

    phone = open_game("/")
    open_data(phone).get_by_label("type the code").fill(code.text_content())
    phone.button("Use code").click()
    phone.button("Continue here").click()
    expect(phone.page.locator("[data-toast]")).to_contain_text("This device is linked")
    assert phone.run == laptop.run
    expect(panel.get_by_text("is now linked")).to_be_visible()
    assert laptop.page.evaluate("window.isChanged")
    phone.page.go_back()
    expect(phone.page.get_by_role("heading", name="This device is linked")).to_be_visible()


def test_a_scanned_key_brings_back_a_player_with_the_moves_that_waited_there(
    laptop, open_game, sqlite_server
):
    open_data(laptop).get_by_role("button", name="Make a key").click()
    key = laptop.page.locator("[data-key]").get_attribute("data-key")
    with laptop.page.expect_download() as saved:
        laptop.button("Save as a picture").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    laptop.page.reload()
    expect(laptop.page.get_by_text("You made a key")).to_be_visible()

    own, phone = Bot(seed=8), open_game("/")
    expect(phone.page.get_by_role("link", name="I have a key")).to_be_visible()
    phone.visit(f"{sqlite_server.url}/play/classic/?seed=8")
    phone.page.context.set_offline(True)
    phone.play(own.careful(1))
    run = phone.run
    phone.page.goto("about:blank")
    phone.page.context.set_offline(False)
    phone.page.goto(f"{sqlite_server.url}/recover/#{key}")
    expect(phone.page).to_have_url(f"{sqlite_server.url}/recover/")
    phone.button("Continue here").click()
    phone.button("These games are mine").click()
    expect(phone.board).to_be_visible()
    phone.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('move:'))")
    assert on_server(laptop, sqlite_server, run)["state"] == own.state


def test_an_export_carries_runs_and_settings_to_another_browser(laptop, bot, open_game, sqlite_server):
    open_panel(laptop, "Settings").get_by_role("radio", name="Dark").check()
    laptop.press("Escape")
    panel = open_data(laptop)
    laptop.page.context.add_cookies([{"name": "blockfit_language", "value": "de", "url": sqlite_server.url}])
    with laptop.page.expect_download() as download:
        panel.get_by_role("link", name="Export my data").click()

    phone = open_game("/")
    panel = open_data(phone)
    panel.get_by_label("File to import").set_input_files(download.value.path())
    panel.get_by_role("button", name="Import", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("Imported 1 of")
    expect(phone.page.locator("html")).not_to_have_attribute("data-theme", "dark")
    panel.get_by_role("button", name="Use the file’s settings").click()
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    phone.page.context.clear_cookies(name="blockfit_language")
    phone.visit(f"{sqlite_server.url}/runs/{laptop.run}/")
    expect_saved(phone, sqlite_server, bot)
    expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert figures(phone)["Best"] == figures(laptop)["Best"]


def test_deleted_data_is_not_uploaded_again_by_a_linked_browser_that_was_offline(
    laptop, bot, open_game, proxy, sqlite_server
):
    phone = open_game("/", server=proxy)
    follow_link(phone, proxy.url + make_link(laptop))
    phone_tab, laptop_tab = phone.another_tab(), laptop.another_tab()
    proxy.go_down()
    phone.play(bot.careful(1))
    phone.expect_save("local")

    delete_everything(laptop)
    for tab in (laptop, laptop_tab):
        expect_erased(tab, sqlite_server)
    proxy.mend()
    come_online(phone)
    for tab in (phone, phone_tab):
        expect_erased(tab, sqlite_server)


@pytest.mark.wide
def test_a_tab_that_slept_through_a_deletion_is_erased_and_uploads_nothing(laptop, sqlite_server):
    sleeper = laptop.another_tab()
    # A frozen tab hears neither its socket nor the other tabs.
    sleeper.page.route_web_socket("**/ws/play/", lambda socket: None)
    sleeper.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    sleeper.reload()
    delete_everything(laptop)
    expect_erased(laptop, sqlite_server)
    come_online(sleeper)
    expect(sleeper.board.locator("[data-filled]")).to_have_count(0)
    expect_erased(laptop, sqlite_server)


def unlink_the_other(game):
    open_data(game).get_by_role("button", name="Unlink").click()
    game.button("Unlink it").click()
    expect(game.page.get_by_text("That device is unlinked")).to_be_visible()


@pytest.mark.wide
@pytest.mark.parametrize("cookie", ["kept", "cleared"])
def test_an_unlinked_browser_shows_and_uploads_nothing_whichever_page_it_opens(
    laptop, open_game, sqlite_server, cookie
):
    phone = open_game("/")
    follow_link(phone, sqlite_server.url + make_link(laptop))
    phone.expect_save()
    phone.page.goto(f"{sqlite_server.url}/stars/")
    expect(phone.page.locator("[data-earned]")).not_to_have_count(0)
    phone.page.goto("about:blank")
    unlink_the_other(laptop)
    if cookie == "cleared":
        phone.page.context.clear_cookies()
    phone.page.go_back()
    phone.page.wait_for_url("**/stars/#afresh")
    expect(phone.page.get_by_role("heading", name="You", exact=True)).to_be_visible()
    expect(phone.page.locator("[data-earned]")).to_have_count(0)
    phone.visit(sqlite_server.url)
    expect_erased(phone, sqlite_server)


@pytest.mark.wide
def test_a_browser_with_a_copy_of_the_cookie_uploads_no_deleted_game_and_costs_no_new_one(
    laptop, open_game, sqlite_server
):
    app = open_game("/")
    for copies_it_again in (False, True):
        app.page.context.add_cookies(laptop.page.context.cookies())
        app.visit(f"{sqlite_server.url}/runs/{laptop.run}/")
        app.expect_save()
        app.page.goto("about:blank")
        delete_everything(laptop)
        expect_erased(laptop, sqlite_server)
        laptop.visit(f"{sqlite_server.url}/play/classic/?seed=8")
        play_saved(laptop, (bot := Bot(seed=8)).careful(1))
        if copies_it_again:  # As where two copies of the games have one cookie jar.
            app.page.context.add_cookies(laptop.page.context.cookies())
        app.page.goto(sqlite_server.url)
        expect(notice(app)).to_contain_text("started over")
        app.expect_save()
        with player_of(app, sqlite_server) as player:
            assert list(logs_of(player)) == [laptop.run] * copies_it_again
        expect_saved(laptop, sqlite_server, bot)


@pytest.mark.wide
def test_an_export_just_after_an_outage_waits_for_the_unsent_moves(open_game, proxy, bot):
    game = open_game("/play/classic/?seed=7", server=proxy)
    game.expect_save()
    panel = open_data(game)
    tab = game.another_tab()
    proxy.go_down()
    tab.play(bot.careful(2))
    tab.expect_save("local")
    with game.page.expect_download() as download:
        panel.get_by_role("link", name="Export my data").click()
        expect(panel.get_by_role("status")).to_contain_text("Saving your latest moves first")
        proxy.mend()
        come_online(tab)
    assert [len(run["commands"]) for run in json.loads(download.value.path().read_text())["runs"]] == [2]
