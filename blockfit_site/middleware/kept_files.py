"""Answers for a static file from memory once it has been sent, where reading it again would take a thread.

A class that joins a room asks for the same dozen files a hundred times. A file's address names its
release, so what is kept is never out of date.
"""

from typing import Any

from cachetools import LRUCache
from django.conf import settings
from servestatic.asgi import FileServerASGI, ServeStaticASGI

from blockfit_site import paths
from blockfit_site.middleware.proxy import Application

_BYTES_KEPT = 8 * 1024 * 1024
_LARGEST_FILE = 256 * 1024
# Any of these may change the answer.
_CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}

_Answer = tuple[list[tuple[bytes, bytes]], bytes]


def with_static_files(pages: Application) -> Application:
    """Looks at a file when it is asked for, as ServeStatic's look at them all would be a third of a start."""
    listed = {f"/static/{name}" for name in paths.names_in(settings.STATIC_ROOT)}
    finder = ServeStaticASGI(
        pages,
        root=settings.STATIC_ROOT,
        prefix="/static/",
        autorefresh=True,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )

    async def answer(scope: dict[str, Any], receive: Any, send: Any) -> None:
        found = scope["path"] in listed and finder.find_file(scope["path"])
        await (FileServerASGI(found) if found else pages)(scope, receive, send)

    return answer


def with_kept_files(files: Application) -> Application:
    folder = settings.STATIC_URL.removeprefix(settings.PATH_PREFIX)
    # The 1,000 stands for an answer's headers and its key.
    kept: LRUCache[tuple[str, bytes], _Answer] = LRUCache(_BYTES_KEPT, lambda answer: len(answer[1]) + 1_000)

    async def answer(scope: dict[str, Any], receive: Any, send: Any) -> None:
        asked = dict(scope["headers"])
        encodings = asked.get(b"accept-encoding", b"")
        is_plain = scope["method"] == "GET" and _CONDITIONS.isdisjoint(asked) and len(encodings) < 100
        if not (is_plain and scope["path"].startswith(folder)):
            await files(scope, receive, send)
        elif found := kept.get((scope["path"], encodings)):
            await send({"type": "http.response.start", "status": 200, "headers": list(found[0])})
            await send({"type": "http.response.body", "body": found[1]})
        elif sent := await _send_and_copy(files, scope, receive, send):
            kept[scope["path"], encodings] = sent

    return answer


async def _send_and_copy(
    files: Application, scope: dict[str, Any], receive: Any, send: Any
) -> _Answer | None:
    """Returns the answer if it was a whole, small file."""
    headers: list[tuple[bytes, bytes]] = []
    body = bytearray()

    async def copying(message: dict[str, Any]) -> None:
        if message.get("status") == 200:
            headers.extend(message["headers"])
        elif len(body) < _LARGEST_FILE:
            body.extend(message.get("body", b""))
        await send(message)

    await files(scope, receive, copying)
    return (headers, bytes(body)) if dict(headers).get(b"content-length") == b"%d" % len(body) else None
