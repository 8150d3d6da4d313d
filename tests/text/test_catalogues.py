"""The checks of a catalogue, what is compiled from it, and its weight in a browser."""

import gettext
import gzip
import io
import json
import re
import subprocess

import pytest
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po
from django.core.exceptions import ImproperlyConfigured

from blockfit_site import catalogues, paths
from blockfit_site.catalogues import po_files
from blockfit_site.catalogues.browser import key_of
from blockfit_site.catalogues.compiled import compiled
from scripts.messages import catalogue_faults, key_clashes
from tests.support.programs import require_program

COLD_PAGE_BYTES = 6000
LINES = ("%(count)s line", "%(count)s lines")
WINS = "<bdi>%(name)s</bdi> <b>wins</b>"


def written(folder, locale, translations, **details):
    catalogue = Catalog(locale, fuzzy=False)
    for english, translated in translations.items():
        catalogue.add(english, translated, **details)
    with (path := folder / f"{locale}.po").open("wb") as file:
        write_po(file, catalogue)
    return path


def template(*messages, **details):
    wanted = Catalog()
    for message in messages:
        wanted.add(message, **details)
    return wanted


@pytest.mark.parametrize(
    ("locale", "english", "translated", "fault"),
    [
        ("de", "Play", "", "not translated"),
        ("de", "Hi %(name)s", "Hallo %(nom)s", "%(nom)s is unknown"),
        ("de", "Hi %(name)s", "Hallo", "%(name)s is missing"),
        ("de", "Hi %(name)s", "%(name)s 5 % da", "a % is neither"),
        ("de", "Hi %(name)s", "Hallo %(name)d", "a % is neither"),
        ("de", "Play", "<i>Spiel</i>", "markup"),
        ("de", "Play", "Spiel <", "markup"),
        ("de", WINS, "%(name)s <b>gewinnt</b>", "markup"),
        ("de", WINS, "<bdi>%(name)s <b></bdi>gewinnt</b>", "markup"),
        ("de", WINS, '<bdi>%(name)s</bdi> <b class="x">gewinnt</b>', "markup"),
        ("ru", LINES, ("%(count)s а", "%(count)s б", ""), "3 plural forms"),
        ("ru", LINES, ("одна", "%(count)s б", "%(count)s в"), "%(count)s is missing"),  # Also 21.
        ("fr", LINES, ("une", "%(count)s a", "%(count)s b"), "%(count)s is missing"),  # Also 0.
        ("fr", LINES, ("%(count)s a", "%(count)s b", "un million"), "%(count)s is missing"),
        ("ja", LINES, ("ライン",), "%(count)s is missing"),
    ],
)
def test_a_faulty_translation_fails_the_check_and_stays_english(tmp_path, locale, english, translated, fault):
    path = written(tmp_path, locale, {english: translated, "Good": "OK"})
    (found,) = catalogue_faults(path, template(english, "Good"))
    assert fault in found
    served = gettext.GNUTranslations(io.BytesIO(compiled(path).mo))
    assert served.gettext("Good") == "OK"
    if english is LINES:
        assert served.ngettext(*LINES, 1) == LINES[0]
    else:
        assert served.gettext(english) == english


@pytest.mark.parametrize(
    ("locale", "english", "translated"),
    [
        ("de", WINS, "<b>Es gewinnt</b> <bdi>%(name)s</bdi>, 100 %%"),
        ("de", LINES, ("eine Linie", "%(count)s Linien")),
        ("ar", LINES, ("لا خطوط", "خط", "خطان", "%(count)s خطوط", "%(count)s خطًا", "%(count)s خط")),
    ],
)
def test_a_sound_translation_passes(tmp_path, locale, english, translated):
    assert catalogue_faults(written(tmp_path, locale, {english: translated}), template(english)) == []


def test_missing_stale_and_fuzzy_messages_fail_the_check(tmp_path):
    path = written(tmp_path, "de", {"Old": "Alt"})
    stale, missing = catalogue_faults(path, template("New"))
    assert "'Old': it is stale" in stale
    assert "'New': it is missing" in missing
    (moved,) = catalogue_faults(path, template("Old", locations=[("main.js", 1)]))
    assert "#: lines are stale" in moved
    (fuzzy,) = catalogue_faults(written(tmp_path, "de", {"Old": "Alt"}, flags=["fuzzy"]), template("Old"))
    assert "fuzzy" in fuzzy


def test_a_plural_rule_beyond_its_forms_is_refused(tmp_path):
    path = written(tmp_path, "de", {})
    path.write_text(path.read_text().replace("(n != 1)", "(n % 3)"))
    with pytest.raises(ImproperlyConfigured, match="Plural-Forms"):
        catalogues.read(path)


def test_a_catalogue_is_parsed_again_only_when_it_changes(tmp_path, monkeypatch):
    read, parsed = po_files.read, []
    monkeypatch.setattr(po_files, "read", lambda path: parsed.append(path) or read(path))
    path = written(tmp_path, "de", {"Play": "Spielen"})
    assert compiled(path) == compiled(path)
    assert len(parsed) == 1
    assert b"Los" in compiled(written(tmp_path, "de", {"Play": "Los"})).mo
    (tmp_path / "__pycache__/de.msgpack").write_bytes(b"damaged")
    assert b"Los" in compiled(path).mo


def test_the_browser_finds_the_same_keys():
    messages = [Message("Play"), Message("Making… 🔥"), Message("Place", context="verb"), Message(LINES)]
    texts = ["Play", "Making… 🔥", "verb\x04Place", LINES[0]]
    module = (paths.STATIC / "lib/text/gettext.js").as_uri()
    script = f"import({module!r}).then(({{ keyOf }}) => console.log(...{json.dumps(texts)}.map(keyOf)))"
    found = subprocess.check_output([require_program("node"), "-e", script], text=True)
    assert found.split() == [key_of(message) for message in messages]


def test_two_messages_with_one_key_fail_the_check():
    seen = {}
    texts = (f"Message {number * 7919}" for number in range(10**6))
    text = next(text for text in texts if seen.setdefault(key_of(Message(text)), text) != text)
    pair = template(text, seen[key_of(Message(text))], locations=[("main.js", 1)])
    assert len(key_clashes(pair)) == 1


def test_the_game_page_takes_a_lazy_bundles_messages_only_with_that_bundle(tmp_path):
    translations = {"Zen": "Ruhe", "earned": "verdient"}
    scripts = compiled(written(tmp_path, "de", translations, locations=[("main.js", 1)])).scripts
    words = {
        name.removeprefix(catalogues.SCRIPT_FOLDER): [w for w in translations.values() if w.encode() in text]
        for name, text in scripts.items()
        if name.endswith("de.js") or ".main." in name
    }
    assert words == {
        "de.js": ["Ruhe", "verdient"],
        "de.main.js": ["Ruhe"],
        "de.main.features.panels.panel.json": ["verdient"],
    }


@pytest.mark.parametrize("language", catalogues.script_names())
def test_a_language_adds_at_most_6_kb_to_a_cold_page(language):
    scripts = catalogues.scripts()
    pages = [name for name in catalogues.script_names()[language] if re.search(r"\.[\w-]+\.js$", name)]
    assert f"{catalogues.SCRIPT_FOLDER}{language}.main.js" in pages
    sizes = {name: len(gzip.compress(scripts[name])) for name in pages}
    assert {name: size for name, size in sizes.items() if size > COLD_PAGE_BYTES} == {}


def test_every_page_loads_the_messages_of_its_own_script():
    folders = paths.TEMPLATES
    text = "".join(path.read_text() for folder in folders for path in folder.rglob("*.html"))
    paired = re.findall(r"""messages_for "(.+?)" %}<script type="module" src="{% static 'entries/\1'""", text)
    assert len(paired) == text.count('type="module"') > 0
