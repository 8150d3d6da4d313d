import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.process import HOST, Service
from tests.support.programs import require_program


class RedisServer(Service):
    """A private Redis. It saves nothing, so it comes back from a restart empty."""

    def __init__(self, folder):
        self.program = require_program("redis-server")
        super().__init__(folder)
        self.url = f"redis://{HOST}:{self.port}/0"
        self.client = redis.Redis(HOST, self.port, retry=Retry(NoBackoff(), 1))

    def launch(self):
        self.spawn([self.program, "--bind", HOST, "--port", self.port, "--save", "", "--appendonly", "no"])

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def close(self):
        self.client.close()
        super().close()
