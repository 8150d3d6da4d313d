"""The one service behind the websocket and the HTTP route."""

from collections.abc import AsyncIterator

from game.play import replies
from game.play.authority import Answer, Caller, Job, commit_jobs
from game.play.messages import Malformed, Message
from game.rules.run import Refused
from game.store.fanout import Listener
from game.store.live import fanout, start_relay
from game.store.writer import Writer

MESSAGES_PER_TURN = 100
_RUNS_FOLLOWED = 16

_writer: Writer[Job, list[Answer]] = Writer(commit_jobs)


class Conversation:
    """One socket, or one HTTP request. A socket is also a listener, and gets pushes for the runs it names."""

    def __init__(self, caller: Caller, listener: Listener | None = None) -> None:
        start_relay()
        self._caller = caller
        self._listener = listener
        self._topics: dict[str, None] = {}

    async def answer(self, messages: list[Message]) -> AsyncIterator[list[str]]:
        """Yields one reply for each message, in order, as their commits succeed."""
        for start in range(0, len(messages), MESSAGES_PER_TURN):
            turn = messages[start : start + MESSAGES_PER_TURN]
            answers = await _writer.submit((self._caller, turn)) or [
                _unavailable(message) for message in turn
            ]
            for answer in answers:
                if answer.topic:
                    self._follow(answer.topic)
                if answer.push:
                    fanout.publish(answer.topic, answer.push, self._listener)
            yield [answer.reply for answer in answers]

    def end(self) -> None:
        if self._listener:
            for topic in self._topics:
                fanout.unsubscribe(topic, self._listener)
        self._listener = None

    def _follow(self, topic: str) -> None:
        if self._listener is None:
            return
        if self._topics.pop(topic, True):
            fanout.subscribe(topic, self._listener)
        self._topics[topic] = None
        if len(self._topics) > _RUNS_FOLLOWED:
            oldest = next(iter(self._topics))
            del self._topics[oldest]
            fanout.unsubscribe(oldest, self._listener)


def _unavailable(message: Message) -> Answer:
    if isinstance(message, Malformed):
        refusal = Refused(message.code, message.problem)
    else:
        refusal = Refused("unavailable", "The database could not save that just now. Send it again later.")
    return Answer(replies.encode(replies.refused(message, refusal)))
