"""Languages that are added as a translator would add them, to a copy of the source."""

import subprocess
import sys

import httpx
import pytest
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from blockfit_site import catalogues
from scripts.bundling import refresh_build
from tests.browser.faults import await_new_service_worker, install
from tests.browser.game_page import GamePage
from tests.support.process import wait_until
from tests.support.programs import require_program
from tests.support.scratch_tree import append_to, copy_source, replace_in
from tests.support.server import Server

RUSSIAN = {
    "%(count)s apple": ("%(count)s яблоко", "%(count)s яблока", "%(count)s яблок"),
    "%(count)s pear": ("%(count)s груша", "%(count)s груши", "%(count)s груш"),
    "%(count)s plum": ("%(count)s слива", "%(count)s сливы", "%(count)s слив"),
}
PYTHON = """
from django.utils.translation import ngettext
@register.simple_tag
def apples(count):
    return ngettext("%(count)s apple", "%(count)s apples", count) % {"count": count}
"""
TEMPLATE = """<body><p id="fruit">{% apples 21 %}, {% blocktranslate trimmed count count=3 %}
{{ count }} pear{% plural %}{{ count }} pears{% endblocktranslate %},</p>"""
SCRIPT = """
import { ngettext } from "../lib/text/gettext.js";
for (const n of [1, 22, 11]) fruit.append(" ", ngettext("%(count)s plum", "%(count)s plums", n));
"""
IN_RUSSIAN = "21 яблоко, 3 груши, 1 слива 22 сливы 11 слив"
IN_ENGLISH = "21 apples, 3 pears, 1 plum 22 plums 11 plums"
HAS_RUSSIAN_COPY = "caches.keys().then((names) => names.some((name) => name.endsWith('-ru')))"


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    tree = tmp_path_factory.mktemp("translated")
    server = Server(tree / "server", env=copy_source(tree))
    for shipped in tree.glob("game/locale/*.po"):
        shipped.unlink()
    append_to(tree / "game/pages/template_tags.py", PYTHON)
    replace_in(tree / "game/templates/base.html", "<body>", TEMPLATE)
    append_to(tree / "frontend/entries/main.js", SCRIPT)
    refresh_build(tree)
    make_messages = [sys.executable, "-m", "scripts.messages"]
    subprocess.run([*make_messages, "ru", "ar"], cwd=tree, env=server.env, check=True)
    path = tree / "game/locale/ru.po"
    catalogue = catalogues.read(path)
    for message, forms in RUSSIAN.items():
        catalogue[message].string = forms
    catalogue["Language"].string = "Язык"
    catalogue["earned"].string = "получена"
    catalogue.get("Classic", "edition").string = "Классика"
    catalogue["Settings"].string = "<b>Настройки"
    with path.open("wb") as file:
        write_po(file, catalogue)
    subprocess.run(make_messages, cwd=tree, env=server.env, check=True)  # It must keep what is translated.
    with server:
        yield server


def catalogues_loaded(page):
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return [address for address in addresses if "/catalogues/" in address]


def test_a_shipped_language_is_loaded_alone_and_a_choice_of_another_keeps_the_game(open_game):
    game = open_game(locale="ru-RU")
    page, before = game.page, game.state
    expect(page.locator("html[lang=ru][dir=ltr]")).to_have_count(1)
    assert [address.rpartition("/")[2] for address in catalogues_loaded(page)] == ["ru.main.js"]
    page.locator('a[data-panel][href*="/settings/"]').first.dispatch_event("click")
    page.locator("dialog [data-language]").select_option("ar")
    expect(page.locator("html[lang=ar][dir=rtl] [data-board]")).to_be_visible()
    game.expect_state(before)


@pytest.mark.wide
@pytest.mark.parametrize(
    ("locale", "language", "direction", "text", "loaded"),
    [
        ("ru-RU", "ru", "ltr", IN_RUSSIAN, ["ru.main.js"]),
        ("ar-EG", "ar", "rtl", None, ["ar.main.js"]),
        ("fr-FR", "en", "ltr", IN_ENGLISH, []),
    ],
)
def test_a_page_is_in_the_best_language_and_loads_no_other(
    translated, open_game, locale, language, direction, text, loaded
):
    page = open_game(server=translated, locale=locale).page
    expect(page.locator(f'html[lang="{language}"][dir="{direction}"]')).to_have_count(1)
    expect(page.locator("#fruit")).to_contain_text(text or "21 apples, 3 pears, ")
    scripts = catalogues_loaded(page)
    assert [address.rpartition("/")[2] for address in scripts] == loaded
    assert not any("apple" in httpx.get(address).text for address in scripts)


@pytest.mark.wide
def test_the_offline_copy_keeps_its_own_language_alone(translated, start_proxy, playwright):
    proxy = start_proxy(translated)
    # A context's locale does not reach its service worker.
    with playwright.chromium.launch(
        executable_path=require_program("chromium"), args=["--accept-lang=ru"]
    ) as russian:
        game = GamePage(russian.new_context().new_page()).visit(proxy.url)
        install(game)
        kept = game.page.evaluate(
            "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
            ".then((requests) => requests.map(({ url }) => url))"
        )
        assert {url.rpartition("/")[2].split(".")[0] for url in kept if "/catalogues/" in url} == {"ru"}
        game.page.context.new_cdp_session(game.page).send("Network.clearBrowserCache")
        proxy.go_down()
        game.reload()
        expect(game.page.locator("#fruit")).to_have_text(IN_RUSSIAN)


@pytest.mark.wide
def test_a_choice_in_settings_keeps_the_game_and_is_followed_by_other_tabs_and_the_offline_copy(
    translated, start_proxy, open_game
):
    proxy = start_proxy(translated)
    game = open_game(server=proxy, service_workers="allow")
    page, before = game.page, game.state
    install(game)
    other = page.context.new_page()
    other.goto(f"{proxy.url}/stars/")
    page.bring_to_front()
    page.locator('a[data-panel][href*="/settings/"]').first.dispatch_event("click")
    choice = page.get_by_role("combobox", name="Language")
    expect(choice.locator("option")).to_have_text(["Automatic", "English", "العربية", "Русский"])

    proxy.go_down()
    choice.select_option("ru")
    expect(page.get_by_text("The language will change when you are back online.")).to_be_visible()
    proxy.mend()
    for tab in (page, other):
        expect(tab.locator("html")).to_have_attribute("lang", "ru", timeout=10_000)
    expect(page.locator("#fruit")).to_have_text(IN_RUSSIAN)
    expect(page.locator(".brand .edition-title")).to_have_text("Классика")
    assert game.state == before

    wait_until(lambda: page.evaluate(HAS_RUSSIAN_COPY), "the offline copy in Russian")
    await_new_service_worker(page)
    proxy.go_down()
    game.reload()
    expect(page.locator("#fruit")).to_have_text(IN_RUSSIAN)
    with page.expect_response("**/ru.main.features.panels.panel.json") as lazy_part:
        page.locator('a[data-panel][href*="/settings/"]').first.dispatch_event("click")
    assert "получена" in lazy_part.value.text()
    choice = page.get_by_role("combobox", name="Язык")
    expect(choice).to_have_value("ru")
    expect(page.locator("dialog[open]")).not_to_contain_text("Настройки")  # Its markup is faulty.

    proxy.mend()
    choice.select_option("")
    expect(page.locator("#fruit")).to_have_text(IN_ENGLISH)
