"""Cuts a backlog of messages into turns, so that other players' moves go in between."""

from game.play.messages import Command, Message, Open

WORK_PER_TURN = 100


def work_of(message: Message) -> int:
    """Roughly what a message costs the writer, counted in placements."""
    if isinstance(message, Command):
        return 10 if message.op == "undo" else 1
    if isinstance(message, Open):
        # The rival's side of a match is replayed.
        return WORK_PER_TURN if message.fork or message.match else 10 if message.since is None else 25
    return 1


def next_turn(messages: list[Message], start: int) -> list[Message]:
    """As many from `start` as hold up a commit only briefly."""
    end, work = start, 0
    while end < len(messages) and work < WORK_PER_TURN:
        end, work = end + 1, work + work_of(messages[end])
    return messages[start:end]
