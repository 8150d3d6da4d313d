"""A static file that is answered from memory is answered as it was from the disk."""

from django.templatetags.static import static


def test_a_file_is_the_same_each_time_for_each_way_of_asking(friend):
    http, address = friend().http, static("entries/race.js")

    def answer(method="GET", **headers):
        got = http.request(method, address, headers={"Accept-Encoding": "identity"} | headers)
        return got.status_code, got.headers.get("content-encoding"), got.headers.get("etag"), got.content

    plain = answer()
    _status, _encoding, etag, script = plain
    for _ in range(2):
        assert answer() == plain == (200, None, etag, script)
        assert answer(**{"Accept-Encoding": "gzip"}) == (200, "gzip", etag, script)
        assert answer(Range="bytes=0-9") == (206, None, etag, script[:10])
        assert answer(**{"If-None-Match": etag})[0] == 304
        assert answer("HEAD") == (200, None, etag, b"")
        assert http.get(static("none.js")).status_code == 404
