"""The one service behind the websocket and the HTTP route."""

from collections.abc import AsyncIterator

from django.conf import settings

from game import metrics
from game.caller import Caller
from game.limits import pacing
from game.live.fanout import Listener
from game.live.hub import fanout
from game.play.authority import Answer, Job, answer_uncommitted, commit_jobs
from game.play.messages import Message
from game.play.replies import LogEnd
from game.play.turns import turns_of, work_of
from game.store.writer import Writer

_RUNS_FOLLOWED = 16
_NOT_FOLLOWED = ("", None)

_writer: Writer[Job, list[Answer]] = Writer(commit_jobs)


class Conversation:
    """One socket, or one HTTP request. A socket is also a listener, and gets pushes for the runs it names."""

    def __init__(self, caller: Caller, listener: Listener | None = None) -> None:
        self._caller = caller
        self._listener = listener
        # Each run's topic and its log as last seen, the most recently named last.
        self._followed: dict[str, tuple[str, LogEnd | None]] = {}

    async def answer(self, messages: list[Message]) -> AsyncIterator[list[str]]:
        """Yields one reply for each message, in order, as their commits succeed."""
        answered = 0
        for turn in turns_of(messages):
            answers = await self._commit(turn)
            if answers is None:
                # Later turns would each wait for the database too, only to be out of sync.
                yield _replies([self._uncommitted(message) for message in messages[answered:]])
                return
            answered += len(turn)
            for message, answer in zip(turn, answers, strict=True):
                if answer.topic:
                    self._follow(message.run, answer)
                if answer.push:
                    fanout.publish(answer.topic, answer.push, self._listener)
            yield _replies(answers)

    def unfollow_all(self) -> None:
        for uuid in list(self._followed):
            self._unfollow(uuid)

    def end(self) -> None:
        self.unfollow_all()
        self._listener = None

    async def _commit(self, turn: list[Message]) -> list[Answer] | None:
        if not settings.RATE_LIMITS:
            return await _writer.submit((self._caller, turn))
        async with pacing.writer_turn(self._caller, sum(map(work_of, turn))):
            return await _writer.submit((self._caller, turn))

    def _follow(self, uuid: str, answer: Answer) -> None:
        self._unfollow(uuid)
        self._followed[uuid] = (answer.topic, answer.log_end)
        if self._listener:
            fanout.subscribe(answer.topic, self._listener)
        if len(self._followed) > _RUNS_FOLLOWED:
            self._unfollow(next(iter(self._followed)))

    def _unfollow(self, uuid: str) -> None:
        topic, _ = self._followed.pop(uuid, _NOT_FOLLOWED)
        if topic and self._listener:
            fanout.unsubscribe(topic, self._listener)

    def _uncommitted(self, message: Message) -> Answer:
        _, log_end = self._followed.get(message.run, _NOT_FOLLOWED)
        return answer_uncommitted(self._caller, message, log_end)


def _replies(answers: list[Answer]) -> list[str]:
    if metrics.current:
        for answer in answers:
            if answer.push:
                metrics.current.commands.inc()
            elif answer.refused_as:
                metrics.current.refusals.labels(answer.refused_as).inc()
    return [answer.reply for answer in answers]
