"""Seeded damage to valid input: whatever arrives is accepted or refused, and nothing is raised."""

from urllib.parse import quote

from tests.server.forms import submit

ODD_TEXTS = ["\0", "a\0b", "\n", "'", "%", "٣", "²", "😀", "-1", "1e9", "9" * 5000, "../..", "{{x}}", ""]


def test_odd_text_in_addresses_queries_and_forms_is_never_a_server_error(postgres_server, connect):
    """On PostgreSQL, which cannot so much as compare a NUL."""
    client, logged = connect(postgres_server), len(postgres_server.log)
    client.open()
    client.play(["hint"])
    paths = ["/play/{}/", "/runs/{}/review/", "/link/{}/", "/static/{}", "/play/classic/?seed={}"]
    paths += ["/play/classic/?mode={}", "/runs/?page={0}&edition={0}", "/statistics/?edition={}"]
    paths += ["/data/?edition={}", "/data/export/?settings={}"]
    for text in [*(quote(text, safe="") for text in ODD_TEXTS), "%ff", "%ed%a0%80"]:
        for path in paths:
            assert client.http.get(path.format(text)).status_code < 500, (path, text[:20])
    for text in ODD_TEXTS:
        assert submit(client, "/data/unlink/", device=text).status_code == 200
    assert submit(client, "/data/import/", file="\0").status_code == 400
    assert submit(client, "/data/import/", files={"file": ("\0/..", b"\0")}).status_code == 400
    assert "Traceback" not in postgres_server.log[logged:]
