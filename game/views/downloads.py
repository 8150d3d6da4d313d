"""Sends a temporary file a piece at a time. Under ASGI, Django's FileResponse would read it whole."""

import asyncio
import os
from collections.abc import AsyncIterator
from typing import IO

from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header

_CHUNK_BYTES = 256 * 1024


def accepts_gzip(request: HttpRequest) -> bool:
    return bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))


def download(file: IO[bytes], name: str, content_type: str, *, gzipped: bool) -> StreamingHttpResponse:
    async def chunks() -> AsyncIterator[bytes]:
        with file:
            file.seek(0)
            while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
                yield chunk

    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name) or "",
        "Content-Length": str(file.seek(0, os.SEEK_END)),
    }
    return StreamingHttpResponse(
        chunks(),
        content_type=content_type,
        headers=headers | ({"Content-Encoding": "gzip"} if gzipped else {}),
    )
