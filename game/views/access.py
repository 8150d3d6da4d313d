"""What a view needs in order to answer strangers, which it does if its feature lists it in `open_routes`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _

from game.errors import Declined, OverLimit, Unavailable
from game.store.kinds import offered_features


def is_open_to_strangers(path: str) -> bool:
    """The path has no prefix. It may lack its last slash, which a redirect then adds."""
    match = is_valid_path(path) or is_valid_path(f"{path}/")
    name = match.url_name if match else None
    return name is not None and any(name in feature.open_routes for feature in offered_features())


def is_stranger(request: HttpRequest) -> bool:
    """Nobody is one while the site is open to all."""
    return getattr(request, "is_stranger", False)


def refuse(
    request: HttpRequest, problem: Declined | None = None, *, typed: str = "", onward: str = ""
) -> HttpResponse:
    """The page that tells a stranger how to get in. It is the same whatever is at the address."""
    context: dict[str, object] = {
        "title": _("This site is by invitation"),
        "problem": problem,
        "typed": typed,
        "onward": onward,
    }
    context["has_rooms"] = settings.TOGETHER
    status = problem.status if isinstance(problem, OverLimit | Unavailable) else 403
    response = render(request, "uninvited.html", context, status=status)
    if "HX-Request" in request.headers:
        response["HX-Redirect"] = reverse("home")
    return response
