"""Every page sets the player cookie, or extends its life."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRedirect

from game.caller import Caller
from game.players.devices import check_in
from game.players.held import FIRST, PLAYER_HEADER, PLAYING_COOKIE, Held, held_in
from game.players.identity import COOKIE_NAME, COOKIE_SECONDS, hash_token, new_token, token_after, token_in
from game.store.device_marks import mark_of
from game.store.players import PlayerRef, find_player
from game.views.origin import caller_from
from game.views.zone import Handler

_REVOKED_KEY = "blockfit.revoked"
_ANONYMOUS_HEADER = "Blockfit-Anonymous"


def keep_player_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _ANONYMOUS_HEADER in request.headers:
            return _answer_as_to_nobody(request, get_response)
        sent = token_in(request.COOKIES)
        arrived = held_in(request.COOKIES) if sent else Held({}).with_token(new_token())
        hold(request, arrived)
        request.device_mark = mark_of(token_hash_of(request))  # type: ignore[attr-defined]
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html") and response.status_code != 204
        if sent and is_page and _must_erase_first(request, response):
            return _sent_to_erase(request)
        # A form on another site is posted without our cookie; a new one would replace the player's own.
        # Renewing a revoked one could undo its replacement by another tab.
        is_due = (
            is_page and (sent or request.method in ("GET", "HEAD")) and not request.META.get(_REVOKED_KEY)
        )
        if (is_due and not _is_from_former_player(request)) or held_by(request) != arrived:
            _keep_players(request, response, arrived)
            # Safari keeps a cookie that a script set for only a week. A panel could undo a newer choice.
            if chosen_language(request) and "HX-Request" not in request.headers:
                _keep(request, response, settings.LANGUAGE_COOKIE_NAME, get_language(), httponly=False)
        return response

    return middleware


def _is_from_former_player(request: HttpRequest) -> bool:
    """Cookies set for their tab would hand the browser back to them, or to nobody."""
    playing = request.COOKIES.get(PLAYING_COOKIE, FIRST)
    return request.headers.get(PLAYER_HEADER.decode(), playing) != playing


def held_by(request: HttpRequest) -> Held:
    held: Held = request.held  # type: ignore[attr-defined]
    return held


def hold(request: HttpRequest, held: Held) -> None:
    """The response's cookies will say so."""
    request.held = held  # type: ignore[attr-defined]


def _keep_players(request: HttpRequest, response: HttpResponse, arrived: Held) -> None:
    held = held_by(request)
    for name, token in {COOKIE_NAME: held.token, **held.cookies}.items():
        _keep(request, response, name, token, httponly=True)
    for name in arrived.cookies.keys() - held.cookies.keys():
        response.delete_cookie(name, path=f"{settings.PATH_PREFIX}/", samesite="Lax")
    # Renewing it with every page would let a slow one undo a switch.
    if held.site and request.COOKIES.get(PLAYING_COOKIE) != held.playing:
        _keep(request, response, PLAYING_COOKIE, held.playing, httponly=False)


def _must_erase_first(request: HttpRequest, response: HttpResponse) -> bool:
    """Any page or panel may show what the browser holds, such as its bests and stars."""
    if request.method != "GET" or response.status_code != 200:
        return False
    try:
        return _has_revoked_cookie(request) and request.path != reverse("erase")
    except DatabaseError:  # This page needed no database. Its script asks again.
        return False


def _has_revoked_cookie(request: HttpRequest) -> bool:
    if _REVOKED_KEY not in request.META:
        request.META[_REVOKED_KEY] = check_in(token_hash_of(request))
    return bool(request.META[_REVOKED_KEY])


def _sent_to_erase(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(reverse("erase"))
    return redirect(reverse("erase", query={"next": request.get_full_path()}))


def replace_cookie(request: HttpRequest, secret: str) -> None:
    """For a revoked browser that has erased its copy. The old cookie may have copies, so it stays revoked."""
    held = held_by(request)
    is_shared = len(held.tokens) > 1
    hold(
        request, held.without(held.playing) if is_shared else held.with_token(token_after(held.token, secret))
    )


def _keep(request: HttpRequest, response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        path=f"{settings.PATH_PREFIX}/",
        # A secure one would keep a site on plain http, under the same name, from setting its language.
        secure=request.is_secure() and httponly,
        httponly=httponly,
        samesite="Lax",
    )


def _answer_as_to_nobody(request: HttpRequest, get_response: Handler) -> HttpResponse:
    """For the offline copy, whose requests must carry the browser's cookies to pass a sign-in proxy."""
    for name in (COOKIE_NAME, settings.CSRF_COOKIE_NAME):
        request.COOKIES.pop(name, None)
    hold(request, Held({}, playing="").with_token(new_token()))
    response = get_response(request)
    response.cookies.clear()
    response[_ANONYMOUS_HEADER] = "true"
    return response


def chosen_language(request: HttpRequest) -> str:
    """Empty where the browser's own list decides."""
    return get_language() if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == get_language() else ""


def token_hash_of(request: HttpRequest) -> str:
    """For the cookie that this request has, or is about to get."""
    return hash_token(held_by(request).token)


def player_of(request: HttpRequest) -> PlayerRef | None:
    return find_player(token_hash_of(request))


def caller_of(request: HttpRequest) -> Caller:
    caller = caller_from(request.headers, request.META.get("REMOTE_ADDR", ""), get_language())
    return caller._replace(token_hash=token_hash_of(request))


def unless_revoked(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Sends a revoked browser to erase its copy before it can show or upload any of it."""

    @wraps(view)
    def guarded(request: HttpRequest, **named: object) -> HttpResponse:
        return _sent_to_erase(request) if _has_revoked_cookie(request) else view(request, **named)

    return guarded
