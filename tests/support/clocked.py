"""A server whose clock the test sets. The clock keeps running from wherever it is put."""

import time
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.forked_server import MOVED_CLOCK, ForkedServer
from tests.support.redis_server import RedisServer

ZONE = ZoneInfo("Europe/Paris")
FIRST_NOON = datetime(2040, 1, 1, 12, tzinfo=ZONE)


class SettableClock:
    _offset = 0

    @property
    def now(self):
        return datetime.fromtimestamp(time.time() + self._offset, ZONE)

    def set_time(self, moment):
        self._set_offset(moment.timestamp() - time.time())

    def skip(self, **span):
        """By exactly that long. Adding to `now` would make a day of 23 hours when summer time begins."""
        self._set_offset(self._offset + timedelta(**span).total_seconds())

    def _set_offset(self, seconds):
        self._offset = seconds

    def next_day(self, hour=12, minute=0):
        """Moves on to a day with a new deal and an empty board, and returns it as text."""
        self.set_time((self.now + timedelta(days=1)).replace(hour=hour, minute=minute, second=0))
        return str(self.now.date())


class ClockedServer(SettableClock, ForkedServer):
    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self._offset_file = self.folder / "clock"
        self.env |= {
            "PYTHONPATH": MOVED_CLOCK,
            "MOVED_CLOCK_FILE": str(self._offset_file),
            "BLOCKFIT_TIME_ZONE": ZONE.key,
        }
        self.set_time(FIRST_NOON)
        # The dailies' seeds follow from it, and on a rare one a bot's game ends too soon.
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        (self.data_dir / "deal-secret").write_text("a" * 64)

    def _set_offset(self, seconds):
        super()._set_offset(seconds)
        draft = self._offset_file.with_suffix(".new")
        draft.write_text(str(round(self._offset * 1000)))
        draft.replace(self._offset_file)


@contextmanager
def clocked_server(request, backend):
    """The embedded default, or two workers on PostgreSQL and Redis."""
    folder, options = request.getfixturevalue("tmp_path_factory").mktemp("clocked"), {}
    with ExitStack() as stack:
        if backend == "postgres":
            options = {
                "postgres": request.getfixturevalue("shared_postgres"),
                "redis": stack.enter_context(RedisServer(folder / "redis")),
                "args": ["--workers", "2"],
            }
        server = stack.enter_context(ClockedServer(folder, **options))
        yield server
        assert "Traceback" not in server.log
