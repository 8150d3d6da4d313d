"""Every refusal names its reason and changes nothing. test_outages.py has `unavailable`."""

import json

from tests.server.helpers import opening, verdicts


def test_a_frame_that_is_not_json_text_leaves_the_socket_open(client):
    texts = ["", "{", "hello", '{"type":"open","run":"\\ud800"}']
    assert verdicts(client.exchange(texts)) == ["bad_message"] * len(texts)
    assert verdicts(client.exchange(["[" * 10_000, '{"x":' + "[" * 10_000])) == ["limit"] * 2
    client.socket.send(json.dumps(opening()).encode())
    assert client.next_reply()["code"] == "bad_message"
    assert client.open()["type"] == "session"
