"""`POST /api/play/`: the websocket's messages, for where websockets are blocked."""

import json
import logging
from functools import cache

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from game import problems
from game.caller import Caller
from game.limits import connections, sizes
from game.play.messages import UNREADABLE, Message, parse_message
from game.play.replies import REVOKED, encode, refused
from game.play.service import Conversation
from game.players.admission import Standing
from game.rules.run import Refused
from game.views.origin import caller_from, is_allowed_origin

logger = logging.getLogger(__name__)

_RESPONSE_IS_FULL = f"The limit is {sizes.RESPONSE_BYTES:,} bytes in a response. Send the rest again."
_UNINVITED = "This site is by invitation. Open its first page to come in."
_MOST_REFUSED = 100


# The Origin check and the JSON content type, which no foreign form can send, stand in for a CSRF token.
@csrf_exempt
@require_POST
async def play(request: HttpRequest) -> HttpResponse:
    if not is_allowed_origin(request.headers):
        return _error(403, "That Origin is not this site.")
    if request.content_type != "application/json":
        return _error(400, "Send a JSON array with the Content-Type application/json.")
    body = request.read(sizes.REQUEST_BYTES + 1)
    if len(body) > sizes.REQUEST_BYTES:
        return _error(413, f"A request may hold up to {sizes.REQUEST_BYTES:,} bytes.")
    try:
        parts = _split(body)
    except (ValueError, *UNREADABLE) as error:
        return _error(400, f"The body must be a JSON array of messages: {error}.")
    if len(parts) > sizes.MESSAGES_PER_REQUEST:
        return _error(413, f"A request may hold up to {sizes.MESSAGES_PER_REQUEST:,} messages.")
    if request.GET.get("websocket") == "blocked":
        _advise_on_proxy()
    caller = caller_from(request.headers, request.META.get("REMOTE_ADDR", ""), get_language())
    try:
        broken_limit = connections.admit(caller)
        messages = [parse_message(bytes(part).decode(errors="replace")) for part in parts]
        replies = [] if broken_limit else await _answer(caller, messages)
    finally:
        connections.dismiss(caller)
    refusal = Refused("limit", broken_limit or _RESPONSE_IS_FULL)
    replies += [encode(refused(message, refusal, None)) for message in messages[len(replies) :]]
    return HttpResponse(f"[{','.join(replies)}]", content_type="application/json")


async def refuse_stranger(request: HttpRequest, standing: Standing | None) -> HttpResponse:
    """Each message gets a refusal, so that an open tab can say why. `standing` is None if it is unknown."""
    if standing is None:
        return _error(503, "The server cannot reach its database. Try again in a moment.")
    refusal = Refused("uninvited", _UNINVITED)
    if standing is Standing.REVOKED:
        refusal = Refused("revoked", REVOKED)
    try:
        parts = _split(request.read(sizes.SMALL_BODY_BYTES))
    except (ValueError, *UNREADABLE):
        return _error(403, refusal.message)
    messages = (parse_message(bytes(part).decode(errors="replace")) for part in parts[:_MOST_REFUSED])
    replies = ",".join(encode(refused(message, refusal, None)) for message in messages)
    return HttpResponse(f"[{replies}]", content_type="application/json", status=403)


def _split(body: bytes) -> list[msgspec.Raw]:
    try:
        return msgspec.json.decode(body, type=list[msgspec.Raw])
    except msgspec.DecodeError:
        # This parser lets NaN and lone surrogates by, so only the message that holds one is refused.
        parts = json.loads(body)
        if not isinstance(parts, list):
            raise
        return [msgspec.Raw(json.dumps(part)) for part in parts[: sizes.MESSAGES_PER_REQUEST + 1]]


async def _answer(caller: Caller, messages: list[Message]) -> list[str]:
    """Stops early once the response is full, as a short message can ask for a long reply."""
    replies: list[str] = []
    size = 0
    async for turn in Conversation(caller).answer(messages):
        replies += turn
        size += sum(map(len, turn))
        if size > sizes.RESPONSE_BYTES:
            break
    return replies


def _error(status: int, message: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=status)


def not_upgraded(request: HttpRequest) -> HttpResponse:
    """The websocket's address, asked for as plain HTTP: a proxy has dropped the upgrade."""
    problems.note(problems.Problem.WEBSOCKETS)
    _advise_on_proxy()
    return _error(426, "This address is a websocket.")


@cache
def _advise_on_proxy() -> None:
    logger.warning(
        "Websockets do not reach this server, so browsers are playing over HTTP, which is slower. "
        "Have the proxy pass the Upgrade and Connection headers for /ws/. In nginx: proxy_http_version 1.1; "
        'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'
    )
