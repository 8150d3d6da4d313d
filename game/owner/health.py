"""The state of the server, and what is wrong with its set-up."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_lazy as _

from game import problems
from game.adventure.stages.worlds import adventure
from game.formats import Words
from game.live import hub
from game.problems import Problem
from game.puzzles.journey import journey
from game.store.database import sql
from game.store.database.disk import folder_has_room
from game.store.editions import faults_in
from game.store.kinds import offered_features
from game.store.site.setup_problems import recent_problems

_LITTLE_ROOM = 200 * 10**6
_FAULTS_LISTED = 10
_ADVICE = {
    Problem.WEBSOCKETS: _(
        "Websockets do not reach this server, so play is slower. "
        "Have the proxy pass the Upgrade and Connection headers for /ws/."
    ),
    Problem.ORIGIN: _(
        "A request was refused for its Origin. If players cannot save, "
        "set BLOCKFIT_PUBLIC_URL to the address that they use."
    ),
    Problem.PROXY: _(
        "X-Forwarded-For was ignored from this address. If it is your proxy, "
        "add it to BLOCKFIT_TRUSTED_PROXIES, or all its players share one rate limit."
    ),
    Problem.REDIS: _("Redis does not answer, so live pages lag. Start it, or correct REDIS_URL."),
    Problem.NO_ROOM: _("The disk is full or nearly so. Free some space, or moves will not be saved."),
    Problem.DATABASE: _("The database was away or too slow, so players had to wait."),
    Problem.CONNECTIONS: _(
        "Visitors were turned away for lack of connections. Raise the limit of open files, or add workers."
    ),
    Problem.WORKER: _("A worker stopped and was replaced. The log may say why."),
    Problem.REVOCATIONS: _("This file cannot be written. If it is damaged, move it away."),
}
_FAULTY_FILE = _("A file of games or puzzles has a fault. Mend it, and restart the server.")


class Notice(NamedTuple):
    advice: Words
    detail: str = ""
    at: int = 0
    """When it was last met, unless it is so now."""


def notices() -> Iterator[Notice]:
    if hub.redis_connection:
        hub.redis_connection.attempt(lambda client: client.ping())  # It notes the answer.
    met = recent_problems()
    if _free_bytes() < _LITTLE_ROOM or not folder_has_room():
        met[Problem.NO_ROOM] = problems.Met(0, "")
    for problem, (at, detail) in met.items():
        yield Notice(_ADVICE[problem], detail, at)
    for fault in [*faults_in(settings.EDITION_FOLDERS), *journey().faults, *adventure().faults][
        :_FAULTS_LISTED
    ]:
        yield Notice(_FAULTY_FILE, fault[:400])
    for feature in offered_features():
        yield from map(Notice, feature.setup_problems())


def facts() -> dict[str, Any]:
    return {
        "version": version("blockfit"),
        "database_bytes": _database_bytes(),
        "database": connection.display_name,
        "is_pooled": getattr(connection.connection, "is_behind_pooler", False),
        "free_bytes": _free_bytes(),
    }


def _free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def _database_bytes() -> int:
    if connection.vendor == "postgresql":
        return int(sql.fetch("SELECT pg_database_size(current_database())")[0][0])
    size = 0
    for ending in ("", "-wal"):
        with suppress(OSError):
            size += Path(f"{connection.settings_dict['NAME']}{ending}").stat().st_size
    return size
