"""Keeps apart the cookies of sites that share a host name."""

from typing import Any

from blockfit_site.middleware.proxy import Application


def with_nearest_cookies(application: Application) -> Application:
    """A site under /blocks/ is also sent the cookies of one at /, under the same names.

    Browsers put the cookie with the longest path first, while Django would read the last.
    """

    async def chosen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        nearest: dict[bytes, bytes] = {}
        headers = []
        for name, value in scope["headers"]:
            if name != b"cookie":
                headers.append((name, value))
                continue
            for cookie in value.split(b";"):
                nearest.setdefault(cookie.partition(b"=")[0].strip(), cookie.strip())
        if nearest:
            headers.append((b"cookie", b"; ".join(nearest.values())))
        await application({**scope, "headers": headers}, receive, send)

    return chosen
