"""Every page sets the player cookie, or extends its life."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language

from game.caller import Caller
from game.players.identity import COOKIE_NAME, COOKIE_SECONDS, hash_token, new_token, token_in
from game.store.players import PlayerRef, find_player, is_revoked
from game.views.origin import caller_from

Handler = Callable[[HttpRequest], HttpResponse]
_TOKEN_KEY = "blockfit.token"
_ANONYMOUS_HEADER = "Blockfit-Anonymous"


def keep_player_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _ANONYMOUS_HEADER in request.headers:
            return _answer_as_to_nobody(request, get_response)
        sent = token_in(request.COOKIES)
        token = request.META[_TOKEN_KEY] = sent or new_token()
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        # A form on another site is posted without our cookie; a new one would replace the player's own.
        if is_page and (sent or request.method in ("GET", "HEAD")):
            _keep(request, response, COOKIE_NAME, token, httponly=True)
            # Safari keeps a cookie that a script set for only a week. A panel could undo a newer choice.
            is_chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == get_language()
            if is_chosen and "HX-Request" not in request.headers:
                _keep(request, response, settings.LANGUAGE_COOKIE_NAME, get_language(), httponly=False)
        return response

    return middleware


def _keep(request: HttpRequest, response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        path=f"{settings.PATH_PREFIX}/",
        secure=request.is_secure(),
        httponly=httponly,
        samesite="Lax",
    )


def _answer_as_to_nobody(request: HttpRequest, get_response: Handler) -> HttpResponse:
    """For the offline copy, whose requests must carry the browser's cookies to pass a sign-in proxy."""
    for name in (COOKIE_NAME, settings.CSRF_COOKIE_NAME):
        request.COOKIES.pop(name, None)
    request.META[_TOKEN_KEY] = new_token()
    response = get_response(request)
    response.cookies.clear()
    response[_ANONYMOUS_HEADER] = "true"
    return response


def token_hash_of(request: HttpRequest) -> str:
    """For the cookie that this request has, or is about to get."""
    return hash_token(request.META[_TOKEN_KEY])


def player_of(request: HttpRequest) -> PlayerRef | None:
    return find_player(token_hash_of(request))


def caller_of(request: HttpRequest) -> Caller:
    caller = caller_from(request.headers, request.META.get("REMOTE_ADDR", ""), get_language())
    return caller._replace(token_hash=token_hash_of(request))


def unless_revoked(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Sends a revoked browser to erase its copy before it can show or upload any of it."""

    @wraps(view)
    def guarded(request: HttpRequest, **named: object) -> HttpResponse:
        if is_revoked(token_hash_of(request)):
            return redirect(reverse("erase", query={"next": request.get_full_path()}))
        return view(request, **named)

    return guarded
