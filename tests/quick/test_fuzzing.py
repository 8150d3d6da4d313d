"""Seeded damage to valid input: whatever arrives is accepted or refused, and nothing is raised."""

import io
import json
import random
import re
from collections import Counter
from contextlib import suppress

import msgspec
import pytest

from game.errors import Declined
from game.play import replies
from game.play.messages import parse_message
from game.players.transfer.reader import read_export
from game.rules.edition_file import EditionError, edition_from, parse_edition
from game.rules.run import Refused, start_run
from tests.server.forms import export, upload
from tests.server.helpers import differences, new_id, opening, verdicts
from tests.support.bot import Bot
from tests.support.editions import EDITIONS, ROOT
from tests.support.width import by_width

pytestmark = pytest.mark.slow

ODD_VALUES = [
    *("true", "false", "null", "-1", "0", "1", "-0", "1.0", "1.5", "1e400", "NaN", "nan", "-Infinity", "inf"),
    *(str(number) for number in (2**15, 2**31 - 1, 2**31, 2**32, 2**53 - 1, 2**63, -(2**63) - 1, 2**64)),
    *(
        '""',
        r'"\u0000"',
        r'"a\u0000b"',
        r'"\ud800"',
        r'"\udfff tail"',
        '"٣"',
        '"😀"',
        '"%s"',
        '"\'"',
        r'"a\n"',
    ),
    *("9" * 5000, f'"{"x" * 3000}"', "[]", "{}", "[[]]", '{"a":1}', "[" * 2000 + "]" * 2000),
]
_TOKEN = re.compile(r'"[^"]*":?|\b\d+\b|true|false|null|\[[^][]*\]')


def with_odd_value(text, rng):
    found = rng.choice([token for token in _TOKEN.finditer(text) if not token[0].endswith(":")])
    return text[: found.start()] + rng.choice(ODD_VALUES) + text[found.end() :]


def damaged(text, rng):
    content = with_odd_value(text, rng).encode()
    if rng.random() < 0.7:
        return content
    at = rng.randrange(len(content))
    return (
        content[:at]
        + rng.choice([b"", b"\0", b"\xed\xa0\x80", rng.randbytes(2)])
        + content[at + rng.choice([0, 1, 10**6]) :]
    )


def valid_messages(run):
    command = {"type": "command", "run": run, "seq": 1, "prev": "", "id": "a", "ms": 5, "age": 0}
    messages = [
        opening(run, mode="zen", since=0, age=0, practice=False, revision=EDITIONS["classic"].revision),
        {"type": "open", "run": new_id(), "fork": {"run": run, "seq": 0}},
        command | {"op": "place", "slot": 0, "row": 0, "col": 0},
        {"type": "heartbeat", "run": run, "ms": 5},
    ]
    return [json.dumps(message) for message in messages]


@pytest.fixture
def file(client):
    client.open()
    client.play([*Bot().careless(), "undo"])
    return export(client, settings='{"sound":true}').text


def test_the_message_parser_gives_a_message_or_a_refusal_that_can_be_sent():
    rng, valid, kinds = random.Random(1), valid_messages(new_id()), Counter()
    for _ in range(10_000):
        message = parse_message(damaged(rng.choice(valid), rng).decode(errors="surrogateescape"))
        replies.encode(
            replies.refused(message, Refused("bad_message", getattr(message, "problem", "")), None)
        )
        kinds[type(message).__name__] += 1
    assert kinds.keys() == {"Open", "Command", "Heartbeat", "Malformed"}


def test_the_edition_parsers_give_a_playable_edition_or_a_cause():
    rng, outcomes = random.Random(2), Counter()
    toml = (ROOT / "seeds/editions/classic.toml").read_text()
    plain = msgspec.json.encode(EDITIONS["classic"].rules).decode()
    attempts = [(parse_edition, damaged(toml, rng)) for _ in range(500)]
    for _ in range(500):
        with suppress(ValueError, RecursionError):
            attempts.append((edition_from, json.loads(damaged(plain, rng))))
    for read, content in attempts:
        try:
            outcomes[len(start_run(read(content), "standard", 1).position.hand)] += 1
        except EditionError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {3, "refused"}


def test_damaged_messages_each_get_a_verdict_and_never_fail_a_commit(server, player):
    rng, logged, texts = random.Random(3), len(server.log), []
    for _ in range(40):
        valid = valid_messages(new_id())
        texts += [
            with_odd_value(valid[0], rng),
            valid[0],
            *(with_odd_value(rng.choice(valid), rng) for _ in range(8)),
        ]
    if player.transport == "http":  # Where a message that no JSON parser gets past fails its whole request.
        texts = [text for text in texts if not re.search(r"nan|inf|9{4000}|\[{100}", text)]
    else:
        player.socket.send(rng.randbytes(100))
        assert player.next_reply()["code"] == "bad_message"
    found = set(verdicts(player.exchange(texts)))
    assert found >= {"session", "bad_message"}
    assert "unavailable" not in found
    assert "Traceback" not in server.log[logged:]


def test_damaged_files_are_imported_or_declined(server, connect, file):
    rng, readable = random.Random(4), []
    rules, _, runs = file.partition('"runs":')
    for _ in range(by_width(200, 800)):
        # Most of a short file is its edition, so the runs get damage of their own.
        content = (
            damaged(file, rng) if rng.random() < 0.3 else f'{rules}"runs":'.encode() + damaged(runs, rng)
        )
        try:
            read_export(io.BytesIO(content), io.BytesIO())
            readable.append(content)
        except Declined as declined:
            assert str(declined).encode().startswith(b"That file")
    importer, logged = connect(server), len(server.log)
    assert {upload(importer, content).status_code for content in readable[:40]} == {200, 400}
    assert "Traceback" not in server.log[logged:]
    assert differences(server, importer.open()) == []
