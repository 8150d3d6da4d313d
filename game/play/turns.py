"""Cuts a backlog of messages into turns, so that other players' moves go in between."""

from collections.abc import Iterator

from game.play.messages import Command, Message, Open

WORK_PER_TURN = 100


def work_of(message: Message) -> int:
    """Roughly what a message costs the writer, counted in placements."""
    if isinstance(message, Command):
        return 10 if message.op == "undo" else 1
    if isinstance(message, Open):
        return WORK_PER_TURN if message.fork else 10 if message.since is None else 25
    return 1


def turns_of(messages: list[Message]) -> Iterator[list[Message]]:
    """Cuts a backlog into parts, each of which holds up a commit only briefly."""
    start = work = 0
    for end, message in enumerate(messages, start=1):
        work += work_of(message)
        if work >= WORK_PER_TURN or end == len(messages):
            yield messages[start:end]
            start, work = end, 0
