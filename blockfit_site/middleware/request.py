"""Django's request, accepting two things that browsers really send."""

import re
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest

_NAME_AND_PORT = re.compile(r"[A-Za-z0-9._-]+(:[0-9]+)?")


class SiteRequest(ASGIRequest):
    def __init__(self, scope: dict[str, Any], body_file: IO[bytes]) -> None:
        super().__init__(scope, body_file)
        # `Referrer-Policy: no-referrer` hides a form's origin. No page can forge this other header.
        if self.META.get("HTTP_ORIGIN") == "null" and self.META.get("HTTP_SEC_FETCH_SITE") == "same-origin":
            own = f"{self.scheme}://{self.META.get('HTTP_HOST', '')}"
            self.META["HTTP_ORIGIN"] = settings.PUBLIC_ORIGIN or own

    def get_host(self) -> str:
        """Django refuses a name with an underscore, such as my_nas."""
        host: str = self.META.get("HTTP_HOST", "")
        return host if "_" in host and _NAME_AND_PORT.fullmatch(host) else super().get_host()
