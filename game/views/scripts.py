"""For views that a page's script calls, with no form."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from game.players.identity import token_in
from game.views.origin import is_allowed_origin

View = Callable[[HttpRequest], HttpResponse]


def plain_refusal(cause: str, status: int = 400) -> HttpResponse:
    return HttpResponse(cause, status=status, content_type="text/plain; charset=utf-8")


def posted_by_script(view: View) -> View:
    """Like the play route, it is guarded by the Origin check in place of a CSRF token."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_allowed_origin(request.headers) or not token_in(request.COOKIES):
            return plain_refusal("This needs the player's cookie, and this site's Origin.", 403)
        return view(request)

    return csrf_exempt(require_POST(guarded))
