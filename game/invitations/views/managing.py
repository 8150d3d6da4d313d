"""The owner's pages for invitations."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.errors import Declined
from game.formats import isolated
from game.invitations import service
from game.limits import invitations as limits
from game.views.addresses import full_address, is_loopback
from game.views.errors import found
from game.views.forms import Text, cleaned
from game.views.owner import ask_first, owner_action, owner_only


class _LabelForm(forms.Form):
    label = Text()


@owner_action
def create(request: HttpRequest) -> HttpResponse:
    label, problem = cleaned(_LabelForm(request.POST))["label"], None
    if request.method == "POST":
        try:
            return redirect("owner-invitation", service.create(label).pk)
        except Declined as declined:
            problem = declined
    context = {"title": _("New invitation"), "label": label, "problem": problem, "most": limits.LABEL_LENGTH}
    return render(request, "invitations/new.html", context, status=problem.status if problem else 200)


@owner_only
@require_safe
def show(request: HttpRequest, number: int) -> HttpResponse:
    invitation = found(service.numbered(number))
    address = full_address(request, reverse("invitation", args=[service.code_of(invitation)]))
    context = {"title": invitation.label, "invitation": invitation, "address": address}
    context |= {"is_loopback": is_loopback(address), "is_closed": settings.IS_BY_INVITATION}
    return render(request, "invitations/link.html", context)


@owner_action
def withdraw(request: HttpRequest, number: int) -> HttpResponse:
    if request.method == "POST":
        service.withdraw(number)
    elif invitation := service.numbered(number):
        return ask_first(
            request,
            _("Turn off “%(label)s”?") % {"label": isolated(invitation.label)},
            _("Its link stops working for good. Everyone who has used it stays."),
            _("Turn off"),
            back=reverse("owner-invitation", args=[number]),
            is_dangerous=True,
        )
    return redirect(reverse("owner", fragment="invitations"))
