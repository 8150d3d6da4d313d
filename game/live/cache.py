"""The live-session cache: each run's position with its undo history, in memory and in Redis.

Nothing here is trusted. A cached session counts only if it was made for the very `seq` and `last` that the
run's row holds now, so one that is stale, ahead or damaged is simply a miss.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence

import msgspec
import redis

from game import metrics
from game.live.redis_connection import KEY_PREFIX, RedisConnection
from game.rules.run import Run
from game.store import log
from game.store.setups import read_setup
from game.store.summaries import Summary

SESSIONS_IN_MEMORY = 8_000
REDIS_EXPIRY_SECONDS = 24 * 60 * 60
_MOST_UNWANTED = 20_000
_SEAL_SIZE = 16

Stamp = tuple[int, str, str, int | str, int, str]
_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(Run)


def session_key(player_key: str, uuid: str) -> str:
    return f"{KEY_PREFIX}:session:{player_key}:{uuid}"


class SessionCache:
    def __init__(self, connection: RedisConnection | None) -> None:
        self._connection = connection
        self._memory: OrderedDict[str, tuple[Stamp, Run]] = OrderedDict()
        self._unsent: dict[str, tuple[Stamp, Run]] = {}
        self._unwanted: set[str] = set()
        self._lock = threading.Lock()
        self.has_unsent = threading.Event()

    def load(self, player_key: str, summary: Summary) -> Run:
        """The run as of its committed summary: from memory, else Redis, else the log."""
        key, stamp = session_key(player_key, summary.uuid), _stamp(summary)
        held = self._memory.get(key)
        if held and held[0] == stamp:
            return held[1]
        if summary.seq == 0:
            return summary.start()
        run = self._from_redis(key, stamp)
        is_in_redis = run is not None
        if metrics.current:
            metrics.current.session_loads.labels("redis" if is_in_redis else "log").inc()
        run = run or log.run_after(summary.edition, summary.id, summary.start(), summary.seq)
        self._keep(key, stamp, run, send=not is_in_redis)
        return run

    def remember(self, player_key: str, summary: Summary, run: Run) -> None:
        """Call it only after the commit."""
        self._keep(session_key(player_key, summary.uuid), _stamp(summary), run, send=True)

    def forget(self, player_key: str, uuids: Sequence[str]) -> None:
        """Removes these runs from Redis."""
        keys = [session_key(player_key, uuid) for uuid in uuids]
        if self._connection and keys:
            self._connection.attempt(lambda client: client.unlink(*keys))
            # Once more from the relay, in case Redis was away or a write was on its way.
            with self._lock:
                if len(self._unwanted) < _MOST_UNWANTED:  # Beyond that, they are left to expire.
                    self._unwanted.update(keys)
                for key in keys:
                    self._unsent.pop(key, None)
            self.wake_relay()

    def wake_relay(self) -> None:
        if not self.has_unsent.is_set():  # Setting it takes a lock, and every move comes by here.
            self.has_unsent.set()

    def forget_in_memory(self, player_key: str) -> None:
        start = session_key(player_key, "")
        with self._lock:
            for key in [key for key in self._memory if key.startswith(start)]:
                del self._memory[key]
                self._unsent.pop(key, None)

    def remove_unwanted(self, client: redis.Redis) -> None:
        with self._lock:
            keys = set(self._unwanted)
        if keys:
            client.unlink(*keys)
            with self._lock:
                self._unwanted -= keys

    def queue_unsent(self, pipeline: redis.client.Pipeline) -> None:
        """Adds the sessions that changed since the last call to a pipeline."""
        with self._lock:
            unsent, self._unsent = self._unsent, {}
        for key, (stamp, run) in unsent.items():
            body = _encoder.encode(run)
            # `set` would spend longer on checking its options than on sending.
            pipeline.pipeline_execute_command("SETEX", key, REDIS_EXPIRY_SECONDS, _seal(stamp, body) + body)

    def _keep(self, key: str, stamp: Stamp, run: Run, *, send: bool) -> None:
        with self._lock:
            self._memory[key] = (stamp, run)
            self._memory.move_to_end(key)
            if len(self._memory) > SESSIONS_IN_MEMORY:
                self._unsent.pop(self._memory.popitem(last=False)[0], None)
            if send and self._connection:
                self._unsent[key] = (stamp, run)
        if send:
            self.wake_relay()

    def _from_redis(self, key: str, stamp: Stamp) -> Run | None:
        # MGET gives nothing for a key of the wrong type, where GET would fail.
        found = self._connection.attempt(lambda client: client.mget([key])) if self._connection else None
        cached = found[0] if isinstance(found, list) else None
        if not isinstance(cached, bytes) or cached[:_SEAL_SIZE] != _seal(stamp, cached[_SEAL_SIZE:]):
            return None
        try:
            return _decoder.decode(cached[_SEAL_SIZE:])
        except msgspec.DecodeError:
            return None


def _stamp(summary: Summary) -> Stamp:
    start = summary.setup_id or summary.seed
    if summary.setup and (setup := read_setup(summary.setup)) and setup.is_dealt:
        start = f"{start} {summary.seed}"
    return (summary.id, summary.revision, summary.mode, start, summary.seq, summary.last)


def _seal(stamp: Stamp, body: bytes) -> bytes:
    return hashlib.blake2b(_encoder.encode(stamp) + body, digest_size=_SEAL_SIZE).digest()
