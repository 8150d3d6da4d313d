"""`/healthz`, answered ahead of everything that looks at the Host header."""

from django.db import Error
from django.http import HttpRequest, HttpResponse

from blockfit_site.middleware.headers import Handler
from game.models import Edition


def answer_health_checks(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != "/healthz":
            return get_response(request)
        try:
            Edition.objects.exists()
        except Error:
            return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware
