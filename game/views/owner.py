"""What any feature needs for a page or an action of the site's owner."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.formats import Words
from game.store.site import owner_access
from game.views.errors import error_page
from game.views.forms import Text, cleaned

_KNOWN_KEY = "blockfit.is_owner"


def is_owner(request: HttpRequest) -> bool:
    """Whoever is playing."""
    if _KNOWN_KEY not in request.META:
        request.META[_KNOWN_KEY] = owner_access.has_access(request.COOKIES)
    return bool(request.META[_KNOWN_KEY])


def owner_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, **named: object) -> HttpResponseBase:
        if is_owner(request):
            return view(request, **named)
        advice = _("If this site is yours, type “blockfit owner” on its server to get a link.")
        return error_page(request, 403, _("Only for the site’s owner"), advice)

    return guarded


def owner_action(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a view of the owner's that asks on GET and acts on POST."""
    return owner_only(require_http_methods(["GET", "HEAD", "POST"])(view))


def ask_first(
    request: HttpRequest,
    title: Words,
    advice: Words,
    button: Words,
    *,
    fields: Mapping[str, object] | None = None,
    listed: Sequence[str] = (),
    option: Words = "",
    back: str = "",
    is_dangerous: bool = False,
) -> HttpResponse:
    """A question whose button posts `fields` to the address that asked, and "option" if that is on."""
    context: dict[str, object] = {"title": title, "advice": advice, "button": button, "fields": fields or {}}
    context |= {"listed": listed, "option": option}
    context |= {"back": back or reverse("owner"), "is_dangerous": is_dangerous}
    return render(request, "owner_question.html", context)


class _AnswerForm(forms.Form):
    option = Text(if_missing=None)


def chose_option(request: HttpRequest) -> bool:
    return cleaned(_AnswerForm(request.POST))["option"] is not None
