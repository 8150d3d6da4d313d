import pytest
from websockets.exceptions import ConnectionClosed


def test_a_feed_of_nothing_ends_at_once(friend):
    visitor = friend()
    for path in ("/race/none/", "/watch/none/", "/watchers/none/", "/daily/none/", f"/daily/{'9' * 5000}/"):
        assert visitor.follow(path).is_over
        assert visitor.poll(path)["last"]
    assert visitor.http.get("/feed/other/none/").status_code == 404
    with pytest.raises(ConnectionClosed):
        visitor.follow("/other/none/")
