"""`/metrics`, for a Prometheus that knows the token."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from game import metrics


def has_token(request: HttpRequest) -> bool:
    sent = request.headers.get("Authorization", "")
    return bool(settings.METRICS_TOKEN) and constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}")


@require_safe
def report(request: HttpRequest) -> HttpResponse:
    if metrics.current is None:
        raise Http404
    if not has_token(request):
        advice = "Send BLOCKFIT_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(
            advice, content_type="text/plain", status=401, headers={"WWW-Authenticate": "Bearer"}
        )
    return HttpResponse(metrics.report(), content_type="text/plain; version=0.0.4; charset=utf-8")
