"""What the server says in a language other than English."""

from datetime import date

import pytest
from django.test import Client, RequestFactory
from django.utils import translation
from msgspec.structs import replace

from blockfit_site.middleware.language import ChooseLanguage
from game import formats
from game.caller import Caller
from game.errors import OverLimit
from game.limits.allowances import Allowance
from game.pages import edition_words, offline
from game.pages.preview_picture import Emblem, draw_preview
from game.store.editions import built_in_edition

CODES = ["en", "ar", "de", "es", "fr", "ja", "pt-br", "ru", "zh-hans"]


@pytest.fixture(autouse=True)
def all_languages(settings):
    settings.LANGUAGES = [(code, code) for code in CODES]
    yield
    translation.deactivate()


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("es-419,es;q=0.9", "", "es"),
        *((accepted, "", "pt-br") for accepted in ("pt", "pt-PT", "pt-BR")),
        *((accepted, "", "zh-hans") for accepted in ("zh", "zh-CN", "zh-SG", "zh-Hans-HK", "zh,zh-TW")),
        *(
            (accepted, "", "en")
            for accepted in ("zh-TW", "zh-HK", "zh-MO", "zh-Hant", "zh-Hant-CN", "zh-CHT")
        ),
        ("zh-TW,zh;q=0.9,ja;q=0.8", "", "ja"),
        ("zh-HK,zh-TW;q=0.9,zh;q=0.8", "", "en"),
        ("zh-TW,zh;q=0.9,zh-CN;q=0.8,ja;q=0.7", "", "zh-hans"),
        ("zh-TW", "zh-hans", "zh-hans"),
        ("ja", "zh-tw", "ja"),
        ("ru-Latn,de;q=0.8", "", "de"),
        ("de-CH-1996", "", "de"),
        ("sv,de;q=0", "", "en"),
        ("ar-EG", "", "ar"),
        ("sv, fr-CA;q=0.8, en;q=0.7", "", "fr"),
        ("en-GB, de;q=0.9", "", "en"),
        *((accepted, "", "en") for accepted in ("sv", "*", "", ";;")),
        ("de", "ja", "ja"),
        ("de", "en", "en"),
        ("de", "nonsense", "de"),
    ],
)
def test_the_choice_comes_first_and_then_the_best_match(accepted, cookie, language):
    headers = {"Accept-Language": accepted, "Cookie": f"blockfit_language={cookie}"}
    ChooseLanguage(print).process_request(RequestFactory().get("/", headers=headers))
    assert translation.get_language() == language


@pytest.mark.parametrize("path", ["/help/", "/manifest.webmanifest", "/service-worker.js"])
def test_an_answer_varies_by_both(site, path):
    response = Client().get(path, headers={"Host": "localhost", "Accept-Language": "ja"})
    assert (response.status_code, response["Content-Language"]) == (200, "ja")
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_a_page_extends_the_life_of_a_choice_and_never_makes_one(site):
    headers = {"Host": "localhost", "Accept-Language": "ja"}
    assert "blockfit_language" not in Client().get("/help/", headers=headers).cookies
    kept = Client().get("/help/", headers=headers | {"Cookie": "blockfit_language=de"}).cookies
    assert (kept["blockfit_language"].value, kept["blockfit_language"]["httponly"]) == ("de", "")


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["1,234", "12,345", "12.5%", "5 September", "5 Sep 2026", "S"]),
        ("es", ["1234", "12.345", "12,5\u00a0%", "5 de septiembre", "5 sept 2026", "S"]),
        ("ru", ["1\u00a0234", "12\u00a0345", "12,5\u00a0%", "5 сентября", "5 сент. 2026\u202fг.", "С"]),
        ("zh-hans", ["1,234", "12,345", "12.5%", "9月5日", "2026年9月5日", "六"]),
    ],
)
def test_numbers_and_dates_follow_the_language(language, written):
    day = date(2026, 9, 5)
    with translation.override(language):
        numbers = [formats.figure(1234), str(formats.Count(12345)), formats.percentage(12.5)]
        dates = [formats.written_date(day, style) for style in ("day", "short")]
        assert [*numbers, *dates, formats.weekday_initial(day)] == written


@pytest.mark.parametrize("language", CODES)
def test_every_language_has_every_style_of_date_in_western_digits(language):
    with translation.override(language):
        for style in ("day", "short", "weekday", "full"):
            assert "27" in formats.written_date(date(2026, 9, 27), style)


def test_an_ordinal_follows_its_languages_rule(monkeypatch):
    assert [formats.ordinal(n) for n in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
    monkeypatch.setattr(formats, "pgettext", lambda context, _message: context)
    with translation.override("fr"):
        assert [formats.ordinal(n) for n in (1, 2, 21)] == ["ordinal: one", *["ordinal: other"] * 2]


def test_a_limit_is_worded_for_its_caller_whatever_language_is_active(settings):
    settings.RATE_LIMITS = True
    with pytest.raises(OverLimit) as raised:
        Allowance(20_000, 60, "%(count)s").spend("key", 20_001)
    with translation.override("ru"):
        assert [Caller("", "", "", code).reads(raised.value) for code in ("de", "en")] == ["20.000", "20,000"]


@pytest.mark.parametrize("slug", ["classic", "burst", "boxes", "streak", "grand"])
def test_a_built_in_editions_words_are_messages_and_a_hosts_are_not(monkeypatch, slug):
    rules = built_in_edition(slug).rules
    monkeypatch.setattr(translation._trans, "gettext", lambda message: "translated")
    monkeypatch.setattr(translation._trans, "pgettext", lambda context, message: "translated")
    assert {edition_words.title_of(rules), edition_words.summary_of(rules)} == {"translated"}
    own = replace(rules, id="own")
    assert (edition_words.title_of(own), edition_words.summary_of(own)) == (rules.title, rules.summary)


def test_a_picture_leaves_out_what_its_font_cannot_draw():
    def picture(headline, caption):
        return draw_preview("." * 100, 10, headline, caption, Emblem.FLAG, "")

    assert picture("1\u202f234", "очков") == picture("1 234", "点") == picture("1 234", "")
    assert len({picture("1 234", ""), picture("1 234", "Punkte"), picture("", "")}) == 3


def test_every_page_of_the_offline_copy_can_be_had_in_its_language(site):
    release = offline.release()
    for path in {*(each["page"] for each in release["standIns"]), *release["panels"]}:
        response = Client().get(path, headers={"Host": "localhost", "Accept-Language": "de"})
        assert (path, response.status_code, response["Content-Language"]) == (path, 200, "de")
