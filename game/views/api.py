"""`POST /api/play/`: the websocket's messages, for where websockets are blocked."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from game.play.messages import UNREADABLE, parse_message
from game.play.service import Conversation
from game.views.origin import caller_from, is_allowed_origin

LARGEST_REQUEST = 1024 * 1024


# The Origin check and the JSON content type, which no foreign form can send, stand in for a CSRF token.
@csrf_exempt
@require_POST
async def play(request: HttpRequest) -> HttpResponse:
    if not is_allowed_origin(request.headers):
        return _error(403, "That Origin is not this site.")
    if request.content_type != "application/json":
        return _error(400, "Send a JSON array with the Content-Type application/json.")
    body = request.read(LARGEST_REQUEST + 1)
    if len(body) > LARGEST_REQUEST:
        return _error(413, f"A request may hold up to {LARGEST_REQUEST:,} bytes.")
    try:
        parts = msgspec.json.decode(body, type=list[msgspec.Raw])
    except UNREADABLE as error:
        return _error(400, f"The body must be a JSON array of messages: {error}.")
    conversation = Conversation(caller_from(request.headers, request.META.get("REMOTE_ADDR", "")))
    messages = [parse_message(bytes(part)) for part in parts]
    replies = [reply async for turn in conversation.answer(messages) for reply in turn]
    return HttpResponse(f"[{','.join(replies)}]", content_type="application/json")


def _error(status: int, message: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=status)
