"""The one service behind the websocket and the HTTP route."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import Error

from game import metrics
from game.caller import Caller
from game.errors import Declined
from game.limits import pacing, sizes
from game.live.fanout import Listener
from game.live.hub import fanout
from game.play.authority import Answer, Answered, Job, answer_uncommitted, commit_jobs
from game.play.forks import LongFork, copy_long_fork
from game.play.messages import Message
from game.play.replies import LogEnd
from game.play.turns import next_turn, work_of
from game.store.tasks import TakenOver
from game.store.writer import Writer

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.005, 0.1
_RUNS_FOLLOWED = 16
_NOT_FOLLOWED = ("", None)

_writer: Writer[Job, Answered] = Writer(commit_jobs)
_forkers = ThreadPoolExecutor(2, "forks")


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
        while turn := next_turn(messages, answered):
            answers = await self._commit(turn)
            if not answers:
                # Later turns would each wait for the database too, only to be out of sync.
                yield _replies([self._uncommitted(message) for message in messages[answered:]])
                return
            answered += len(answers)
            for message, answer in zip(turn, answers, strict=False):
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

    async def _commit(self, turn: list[Message]) -> list[Answer]:
        """Answers the turn's first messages, or none if the database or the player stays out of reach."""
        work, wait = sum(map(work_of, turn)), _FIRST_WAIT_SECONDS
        deadline = time.monotonic() + sizes.MERGE_WAIT_SECONDS
        while answered := await self._submit(turn, work):
            if answered.long_fork and not await _copy(answered.long_fork):
                return answered.answers
            if answered.answers or (not answered.long_fork and time.monotonic() > deadline):
                return answered.answers
            await asyncio.sleep(wait)
            work, wait = 0, min(2 * wait, _LONGEST_WAIT_SECONDS)
        return []

    async def _submit(self, turn: list[Message], work: int) -> Answered | None:
        if not settings.RATE_LIMITS:
            return await _writer.submit((self._caller, turn))
        async with pacing.writer_turn(self._caller, work):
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


async def _copy(fork: LongFork) -> bool:
    try:
        await asyncio.get_running_loop().run_in_executor(_forkers, copy_long_fork, fork)
    except (Error, Declined, TakenOver):
        return False
    return True


def _replies(answers: list[Answer]) -> list[str]:
    if metrics.current:
        for answer in answers:
            if answer.push:
                metrics.current.commands.inc()
            elif answer.refused_as:
                metrics.current.refusals.labels(answer.refused_as).inc()
    return [answer.reply for answer in answers]
