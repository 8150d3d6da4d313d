"""How large and how many things may be."""

import re

from django.conf import settings

MESSAGE_BYTES = 16 * 1024
FRAME_BYTES = 256 * 1024
REQUEST_BYTES = 1024 * 1024
MESSAGES_PER_REQUEST = 5_000
RESPONSE_BYTES = 8 * 1024 * 1024
JSON_DEPTH = 16
QUEUED_MESSAGES = 1_000
UNREAD_BYTES = 4 * 1024 * 1024
COMMANDS_PER_RUN = 250_000
NAME_LENGTH = 24
DEVICES_PER_PLAYER = 20
PLAYERS_PER_DEVICE = 8
KEYS_PER_PLAYER = 10
COMMANDS_PER_PLAYER = 2_500_000 * settings.STORAGE_MULTIPLE
RUNS_PER_PLAYER = 50_000 * settings.STORAGE_MULTIPLE
REVISIONS_PER_PLAYER = 250 * settings.STORAGE_MULTIPLE
DAYS_PER_PLAYER = 20_000
OWN_PUZZLES_SHOWN = 20
OWN_PUZZLES_KEPT = 100
# Room for the export of a player who is at all of those limits.
IMPORT_BYTES = 320 * 1024 * 1024 * settings.STORAGE_MULTIPLE
IMPORT_OTHER_VALUES = 2_000_000 * settings.STORAGE_MULTIPLE
EDITION_CHARACTERS = 1024 * 1024
TRANSFERS_AT_ONCE = 4
TRANSFER_WAIT_SECONDS = 10
MERGE_WAIT_SECONDS = 8
# Requests being answered at once: in one process, and for one address.
PAGES_AT_ONCE = (24, 8)
FILES_AT_ONCE = (16, 8)
TRANSFER_REQUESTS_AT_ONCE = (16, 2)
LARGE_PLAY_REQUESTS_AT_ONCE = (32, 4)
SMALL_BODY_BYTES = 32 * 1024
REQUESTS_WAITING_PER_ADDRESS = 1_000
REQUEST_WAIT_SECONDS = 15
STATEMENT_SECONDS = 5
TRANSFER_STATEMENT_SECONDS = 60
# The bytes of uploads that a process holds, as a number of the largest imports. An address has one.
UPLOADS_HELD = 4
CONNECTIONS_PER_ADDRESS = 2_000
IDLE_SECONDS = 60
BODY_BYTES_PER_SECOND = 4 * 1024
BODY_SECONDS = 3600
UNREAD_BYTES_IN_ALL = 64 * 1024 * 1024
SOCKETS_PER_DEVICE = 32
SOCKETS_PER_ADDRESS = 2_500

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def is_too_deep(json: str) -> bool:
    if json.count("[") + json.count("{") <= JSON_DEPTH:
        return False
    depth = 0
    for bracket in re.findall(r"[][{}]", _JSON_STRING.sub("", json)):
        depth += 1 if bracket in "[{" else -1
        if depth > JSON_DEPTH:
            return True
    return False
