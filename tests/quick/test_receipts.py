"""The cookie that tells a page how its download went."""

from urllib.parse import unquote

import pytest
from django.http import HttpResponse

from game.errors import OverLimit
from game.views import data
from game.views.receipts import with_receipt


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(OverLimit("Too many; “wait”."), 429, "Too many; “wait”."), (OSError(), 500, "could not make the file")],
)
def test_a_failed_export_gives_its_reason(rf, site, monkeypatch, error, status, words):
    def fail(request):
        raise error

    monkeypatch.setattr(data, "caller_of", fail)
    response = data.export_file(rf.get("/data/export/?receipt=a1"))
    assert response.status_code == status
    assert words in unquote(response.cookies["blockfit_receipt_a1"].value)
    assert ("Traceback" in site.log) == (status == 500)
    site.forget_log()


@pytest.mark.parametrize("name", ["", "a;b", "a\n", "é", "a" * 21])
def test_a_name_that_is_no_receipt_sets_no_cookie(rf, name):
    response = with_receipt(lambda request: HttpResponse())(rf.get("/", {"receipt": name}))
    assert not response.cookies
