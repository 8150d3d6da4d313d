"""What the Your data panel and page show during an import or an export."""

import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults_at
from tests.browser.test_own_data import open_data
from tests.support.export_files import export_file, ordinary_run
from tests.support.width import sampled

RUNS = 2000
_NOTE_PROGRESS = """(bar) => {
  window.shown = [];
  const note = () => bar.hidden || shown.push([bar.ariaLabel, bar.position]);
  new MutationObserver(note).observe(bar, { attributes: true });
}"""


def open_section(game, place):
    if place == "panel":
        open_data(game)
    else:
        game.page.goto(game.page.url.partition("/play/")[0] + "/data/")
    return game.page.locator(".transfers")


def choose(section, content):
    section.get_by_label("File to import").set_input_files(
        {"name": "runs.json", "mimeType": "application/json", "buffer": content}
    )
    return section.get_by_role("button", name="Import", exact=True)


def slow_uploads(page, bytes_a_second):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    limits = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": bytes_a_second}
    session.send("Network.emulateNetworkConditions", limits)


@pytest.mark.wide
@pytest.mark.parametrize("place", ["panel", "page"])
def test_an_import_shows_its_upload_then_the_servers_progress_and_runs_once(open_game, place):
    run, game = ordinary_run(1), open_game(reduced_motion="reduce")
    content = export_file([run | {"run": str(uuid.uuid4())} for _ in range(RUNS)])
    section = open_section(game, place)
    section.locator("progress").evaluate(_NOTE_PROGRESS)
    slow_uploads(game.page, len(content))
    choose(section, content).dblclick()
    expect(section.get_by_role("status")).to_have_text(f"Imported {RUNS:,} of the file’s {RUNS:,} games.")
    expect(section.get_by_role("progressbar")).to_be_hidden()
    shown = game.page.evaluate("shown")
    partway = dict.fromkeys(words for words, share in shown if 0 < share < 1)
    assert list(partway) == ["Sending your file…", "Importing your games…"]


@pytest.mark.wide
def test_an_import_carries_on_behind_a_closed_panel(open_game):
    game, held = open_game(reduced_motion="reduce"), []
    section = open_section(game, "panel")
    game.page.route("**/data/import/", lambda route: held.append(route))
    choose(section, export_file([ordinary_run(1)], settings={"theme": "dark"})).click()
    game.press("Escape")
    open_data(game)
    expect(section.get_by_role("progressbar", name="Sending your file…")).to_be_visible()
    assert axe_faults(game.page, ["light"]) == []
    game.press("Escape")
    game.page.evaluate("document.addEventListener('blockfit:data-changed', () => (window.isChanged = true))")
    held[0].continue_()
    game.page.wait_for_function("() => window.isChanged")
    expect(game.page.get_by_role("dialog")).to_be_hidden()
    expect(open_data(game).get_by_role("status")).to_have_text("Imported 1 of the file’s 1 game.")
    expect(game.button("Use the file’s settings")).to_be_visible()


@sampled("place", ["panel", "page"])
def test_an_export_is_reported_until_it_is_ready_and_each_failure_is_named(open_game, proxy, place):
    game = open_game(server=proxy, reduced_motion="reduce")
    section = open_section(game, place)
    section.locator("progress").evaluate(_NOTE_PROGRESS)
    export = section.get_by_role("link", name="Export my data")
    with game.page.expect_download() as download:
        export.click()
    expect(section.get_by_role("status")).to_contain_text("Your export is ready")
    assert ["Preparing your export…", -1] in game.page.evaluate("shown")
    assert json.loads(download.value.path().read_bytes())["format"] == "blockfit-export"

    choose(section, b"[]").click()
    expect(section.get_by_role("alert")).to_contain_text("file")
    expect(section.get_by_role("alert")).not_to_contain_text("did not answer")
    proxy.go_down()
    downloads = []
    game.page.on("download", lambda download: downloads.append(download))
    export.click()
    expect(section.get_by_role("alert")).to_contain_text("out of reach")
    choose(section, b"[]").click()
    expect(section.get_by_role("alert")).to_contain_text("did not answer")
    game.page.route("**/data/export/*", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    export.click()
    expect(section.get_by_role("alert")).to_contain_text("out of reach")
    assert downloads == []


def test_an_export_that_hears_nothing_is_given_up(open_game):
    game = open_game(reduced_motion="reduce")
    section = open_section(game, "page")
    game.page.clock.install()
    game.page.route("**/data/*/**", lambda route: None)
    section.get_by_role("link", name="Export my data").click()
    expect(section.get_by_role("progressbar")).to_be_visible()
    game.page.clock.fast_forward(31_000)
    expect(section.get_by_role("alert")).to_contain_text("out of reach")


@pytest.mark.wide
def test_a_home_screen_app_shares_its_export_and_asks_again_if_the_press_was_too_long_ago(open_game):
    game = open_game(reduced_motion="reduce")
    section = open_section(game, "panel")
    game.page.evaluate(
        """() => {
          window.shared = [];
          const share = async ({ files }) => {
            if (shared.push(files[0]) === 1) throw new DOMException("", "NotAllowedError");
          };
          Object.assign(navigator, { standalone: true, canShare: () => true, share });
        }"""
    )
    section.get_by_role("link", name="Export my data").click()
    game.button("Save the file").click()
    expect(section.get_by_role("status")).to_contain_text("handed over")
    assert json.loads(game.page.evaluate("shared[1].text()"))["format"] == "blockfit-export"


@pytest.mark.wide
def test_the_file_picker_speaks_the_games_language_and_works_by_keyboard(new_device, sqlite_server):
    device = new_device((320, 568), locale="en")
    device.add_cookies([{"name": "blockfit_language", "value": "de", "url": sqlite_server.url}])
    page = device.new_page()
    page.goto(f"{sqlite_server.url}/data/")
    picker, name = page.get_by_label("Datei für den Import wählen"), page.locator(".file-name")
    expect(picker).to_have_js_property("validationMessage", "Wähle zuerst eine Datei.")
    with page.expect_file_chooser() as chooser:
        page.locator("[data-export]").focus()
        page.keyboard.press("Tab")
        expect(page.locator(".file-picker")).to_have_css("outline-style", "solid")
        page.keyboard.press("Space")
    file = {
        "name": "x" * 80 + ".json",
        "mimeType": "application/json",
        "buffer": export_file([ordinary_run(1)]),
    }
    chooser.value.set_files(file)
    expect(name).to_have_text(file["name"])
    expect(picker).to_have_css("opacity", "0")
    assert axe_faults(page) + layout_faults_at(page, [(320, 568)], large_text=True) == []
    page.locator(".transfers form button").click()
    expect(name).to_be_empty()
