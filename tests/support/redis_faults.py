"""The ways in which Redis fails. Each lasts for its `with` block."""

import os
import signal
from contextlib import contextmanager


@contextmanager
def stopped(redis):
    redis.stop()
    yield
    redis.start()


@contextmanager
def hung(redis):
    os.kill(redis.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(redis.pid, signal.SIGCONT)


@contextmanager
def flushed(redis):
    redis.client.flushall()
    yield


@contextmanager
def restarted(redis):
    redis.kill()
    redis.start()
    yield


REDIS_FAULTS = (stopped, hung, flushed, restarted)
