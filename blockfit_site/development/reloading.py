"""Makes every open page reload once the server has restarted."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from blockfit_site.middleware.headers import Handler

_THIS_START = secrets.token_hex(8)
_RELOADER = """{
  const { src, dataset } = document.currentScript;
  // Uses up theme.js's own retries, which would load an error page while the server is down.
  sessionStorage.setItem("blockfit:reloads", Infinity);
  const look = async () => {
    const answer = await fetch(src, { method: "HEAD", cache: "no-store" }).catch(() => null);
    const start = answer?.headers.get("Server-Start");
    if (start && start !== dataset.start) location.reload();
    else setTimeout(look, 400);
  };
  look();
}"""
_SCRIPTS = {
    "/reload.js": _RELOADER,
    # The real one would answer a traceback or a restart with the offline copy.
    "/service-worker.js": "skipWaiting(); onactivate = () => registration.unregister();",
}


def reload_after_restart(get_response: Handler) -> Handler:
    # A file, since the content security policy allows no inline script.
    tag = f'<script src="{settings.PATH_PREFIX}/reload.js" data-start="{_THIS_START}" async></script>'

    def middleware(request: HttpRequest) -> HttpResponse:
        if script := _SCRIPTS.get(request.path_info):
            # Cached, so that a page which a restart cuts short still has its reloader.
            headers = {"Cache-Control": "max-age=86400, immutable", "Server-Start": _THIS_START}
            return HttpResponse(script, content_type="text/javascript", headers=headers)
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(b"</head>", f"{tag}</head>".encode(), 1)
            response["Content-Length"] = len(response.content)
            if response.status_code in (404, 500):  # Django's debug pages have inline styles.
                del response["Content-Security-Policy"]
        return response

    return middleware
