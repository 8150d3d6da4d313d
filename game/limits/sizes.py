"""How large and how many things may be."""

import re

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
IMPORT_BYTES = 64 * 1024 * 1024
IMPORT_EDITIONS = 50
IMPORT_RUNS = 50_000
IMPORT_ITEMS = 2_500_000
EDITION_BYTES = 1024 * 1024
TRANSFER_WAIT_SECONDS = 10
PAGES_AT_ONCE = 8
UPLOADS_AT_ONCE = 2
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
