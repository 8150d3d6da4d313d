"""Challenging a member, and answering."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from game import models
from game.errors import Declined
from game.groups.challenges import duels, service
from game.groups.roster.access import members_only
from game.limits import groups as limits
from game.views.errors import found
from game.views.forms import cleaned
from game.views.origin import is_allowed_origin

_NO_SUCH_MEMBER = _("You cannot challenge this player.")


class _ChallengeForm(forms.Form):
    member = forms.IntegerField(
        min_value=1,
        max_value=1000 * limits.PLACES,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _NO_SUCH_MEMBER),
    )


def _pairing(member: models.Member, code: str) -> duels.Pairing:
    pairing = duels.find_pairing(code, member.player_id)
    return found(pairing if pairing and pairing.own.member_id == member.pk else None)


@require_POST
@members_only
def challenge(request: HttpRequest, member: models.Member) -> HttpResponse:
    return redirect(service.challenge(member, cleaned(_ChallengeForm(request.POST))["member"]).address())


@require_safe
@members_only
def play(request: HttpRequest, member: models.Member, code: str) -> HttpResponse:
    pairing = _pairing(member, code)
    if run := service.game_of(pairing):
        return redirect("run", run.uuid)
    if pairing.rival.member.player_id:
        return redirect("member", member.group.token, pairing.rival.member.number)
    return redirect("group", member.group.token)


@require_POST
@members_only
def decline(request: HttpRequest, member: models.Member, code: str) -> HttpResponse:
    service.decline(_pairing(member, code))
    return redirect("together")


# Like the play route, it is called by script and guarded by the Origin check.
@csrf_exempt
@require_POST
@members_only
def rematch(request: HttpRequest, member: models.Member, code: str) -> HttpResponse:
    """Answers with the new challenge's address, or with why there is none."""
    if not is_allowed_origin(request.headers):
        return HttpResponse(status=403)
    try:
        text, status = service.challenge(member, _pairing(member, code).rival.member.number).address(), 200
    except Declined as declined:
        text, status = str(declined), declined.status
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
