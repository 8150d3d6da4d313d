"""A link opens its page, whatever a chat app or a sentence left on its end."""

from urllib.parse import quote

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from blockfit_site.middleware.mangled_links import mend_mangled_links

MARKS = [*")],!.;:'\"*>~`|", ").", "...", "**", "”", "»", "…", "）", "，", "！", "。", "」", "،", "؟", " "]
MARKS += ["\u200f", "\u200b", "\xa0", "👍", "❤️", "&gt;"]
LINKS = [
    "/",
    "/race/AbCdEfGhIjKlMnOpQrSt-_/",
    "/race/AbCdEfGhIjKlMnOpQrStUv/results.csv",
    "/challenge/AbCdEfGhIjKlMnOpQrStUv/",
    "/watch/AbCdEfGhIjKlMnOpQrStUv/",
    "/link/abcde23456/",
    "/join/",
    "/join/123456/",
    "/puzzles/shared/68525e41489d9852-5a1Gg/",
    "/daily/classic/board/?day=2026-12-31",
    "/daily/classic/?day=2026-12-31&again",
    "/play/classic/?seed=3",
    "/play/classic/?seed=3&mode=no-hints",
]


def sent_on_to(address, method="get"):
    request = getattr(RequestFactory(), method)(address)
    return mend_mangled_links(lambda _: HttpResponse())(request).get("Location")


@pytest.mark.parametrize("link", LINKS)
def test_a_stray_mark_is_dropped_as_sent_or_escaped_and_with_or_without_the_last_slash(link):
    assert sent_on_to(link) is None
    for start in {link, link.removesuffix("/") or "/"}:
        for mark in MARKS:
            for ending in (quote(mark, safe=")],!.:'*~&"), quote(mark), quote(quote(mark))):
                assert sent_on_to(start + ending) == link, start + ending


@pytest.mark.parametrize(
    ("mangled", "meant"),
    [
        ("/race/AbC_/_", "/race/AbC_/"),
        ("/race/AbC/_.", "/race/AbC/"),
        ("/race/AbC)/", "/race/AbC/"),
        ("/race/AbC/，快来玩", "/race/AbC/"),
        ("/race/AbC/'s", "/race/AbC/"),
        ("/race/AbC/](https://a.test/race/AbC/)", "/race/AbC/"),
        ("/race/AbC/)?from=chat", "/race/AbC/?from=chat"),
        ("/play/classic?seed=3_", "/play/classic/?seed=3"),
        ("/play/classic/?seed=3&gt;", "/play/classic/?seed=3"),
        ("/play/classic/?seed=3&amp;mode=zen", "/play/classic/?seed=3&mode=zen"),
        ("/play/classic/?seed=3です。", "/play/classic/?seed=3"),
        ("/join/١٢٣٤٥٦!", "/join/%D9%A1%D9%A2%D9%A3%D9%A4%D9%A5%D9%A6/"),
    ],
)
def test_emphasis_and_words_that_follow_are_dropped_too(mangled, meant):
    assert sent_on_to(mangled) == meant


@pytest.mark.parametrize(
    "address",
    [
        "/nothing/)",
        "/.well-known/x",
        "/%2Fa.test/)",
        "/join/123%20456/",
        "/play/classic/?seed=1.5",
        "/play/classic/?seed=-1",
        "/play/classic/?seed=",
        "/stars/?edition=mine_",
        "/data/afresh/?was=AbC-",
        "/link/?code=abcde+23456",
        "/data/afresh/?next=/play/classic/?seed=3%26x=/",
    ],
)
def test_other_addresses_are_left_for_their_own_answer(address):
    assert sent_on_to(address) is None


def test_a_form_is_never_sent_elsewhere():
    assert sent_on_to("/join/)", "post") is None


def test_the_site_opens_the_page(client):
    for mangled in ("/help", "/help/),", "/help%EF%BC%89", "/play/classic/?seed=3!"):
        assert client.http.get(mangled, follow_redirects=True).status_code == 200
