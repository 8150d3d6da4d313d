"""Making and revoking a run's links, taking up a challenge, and watching."""

from functools import partial
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.errors import Declined, Gone
from game.limits import allowances
from game.play.opening import find_run
from game.players.bars import why_barred
from game.players.identity import token_in
from game.players.names import given_name, set_name
from game.together.forms import NameAndActionForm
from game.together.share import answers, links, pages, recordings, service
from game.views.addresses import full_address, is_loopback
from game.views.cookie import caller_of, player_of, token_hash_of, unless_revoked
from game.views.errors import error_page, found
from game.views.forms import cleaned
from game.views.origin import is_allowed_origin
from game.views.panels import render_panel
from game.views.play import render_game
from game.views.scripts import plain_refusal


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, run: UUID) -> HttpResponse:
    row, problem = found(find_run(player_of(request), run)), ""
    sent = cleaned(NameAndActionForm(request.POST))
    typed, (action, _space, kind) = sent["name"], (sent["action"] or "").partition(" ")
    try:
        if action == "revoke":  # A name that will not do never keeps a run shared.
            service.revoke(row, kind if kind in service.KINDS else "")
            set_name(typed, caller_of(request))
        elif kind in service.KINDS:
            name = given_name(typed, sent["shown_name"], caller_of(request))
            service.share_run(row, kind, name, renames=typed is not None)
        elif typed is not None:
            service.rename_links(row, set_name(typed, caller_of(request)))
    except Declined as declined:
        problem = str(declined)
    context = pages.panel(row, partial(full_address, request))
    context |= {"name": service.name_to_offer(row), "problem": problem or why_barred(row.player_id)}
    context["is_loopback"] = is_loopback(full_address(request, "/"))
    return render_panel(request, "share/panel.html", context, status=400 if problem else 200)


@require_safe
def your_links(request: HttpRequest) -> HttpResponse:
    page = Paginator(links.links_of(player_of(request)), links.LINKS_LISTED).get_page(request.GET.get("page"))
    context = {"title": _("Your links"), "page": page, "links": [links.listed_link(each) for each in page]}
    return render_panel(request, "share/links.html", context)


@require_safe
@unless_revoked
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    shared = service.find_challenge(token)
    if shared is None:
        return error_page(
            request, 404, _("No such challenge"), _("This link has been turned off, or is not whole.")
        )
    if service.hides_score(shared.run):
        return render_game(request, pages.challenge_game(shared, token_hash_of(request)))
    player = player_of(request)
    extras = pages.challenge_extras(shared, shared.name, shared.run, player.id if player else None)
    if match := recordings.match_for(shared, player.id if player else None):
        extras["target"] = match.rival_score
    is_told = answers.will_report(shared, player.id if player else None)
    extras["take"] = reverse("take-challenge", args=[token], query={"told": 1} if is_told else None)
    extras |= answers.report_extras(shared, player.id if player else None, is_told=is_told)
    if player and player.id == shared.run.player_id:
        extras["isOwnChallenge"] = True
    preview = _preview(request, pages.challenge_title(shared), "challenge-picture", token)
    return render_game(request, pages.challenge_game(shared, token_hash_of(request), match), extras, preview)


# Like the play route, these three are called by script and guarded by the Origin check.
@csrf_exempt
@require_POST
def make_challenge(request: HttpRequest, run: UUID) -> HttpResponse:
    if not is_allowed_origin(request.headers):
        return HttpResponse(status=403)
    row = found(find_run(player_of(request), run))
    try:
        # Only the run's panel gives the link out, and it shows the name first.
        service.share_run(row, service.CHALLENGE, service.name_to_offer(row))
    except Declined as declined:
        return plain_refusal(str(declined))
    return HttpResponse(status=204)


@csrf_exempt
@require_POST
def take_challenge(request: HttpRequest, token: str) -> HttpResponse:
    if not is_allowed_origin(request.headers) or not token_in(request.COOKIES):
        return HttpResponse(status=403)
    shared = found(service.find_challenge(token))
    service.take_challenge(shared, caller_of(request), is_told="told" in request.GET)
    return HttpResponse(status=204)


@csrf_exempt
@require_POST
def answer_challenge(request: HttpRequest, token: str) -> HttpResponse:
    if not is_allowed_origin(request.headers) or not token_in(request.COOKIES):
        return HttpResponse(status=403)
    shared = service.find_challenge(token)
    try:
        sent = cleaned(NameAndActionForm(request.POST))
        if shared is None or service.hides_score(shared.run):
            raise Gone(_("The player has turned off this link."))
        if sent["action"] == "withdraw":
            answers.withdraw(shared, caller_of(request))
        else:
            answers.send(shared, caller_of(request), sent["name"] or "")
    except Declined as declined:
        return plain_refusal(str(declined), declined.status)
    return HttpResponse(status=204)


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    shared, viewer = service.find_share(service.WATCH, token), player_of(request)
    if shared is None:
        advice = _("This game is no longer shared, or the link is not whole.")
        return error_page(request, 404, _("Nothing to watch"), advice)
    title = pages.watch_title(shared)
    heading = {"title": title, "preview": _preview(request, title, "watch-picture", token)}
    if daily := service.spoiled_daily(shared.run, viewer):
        return render(request, "share/hidden.html", {**heading, "daily": daily})
    return render(request, "share/watch.html", heading | pages.watch_page(shared, viewer))


@require_safe
def moves(request: HttpRequest, token: str) -> HttpResponse:
    row = found(service.find_watchable(token, player_of(request))).run
    allowances.replayed_commands.spend(caller_of(request).address, row.seq + 1)
    return HttpResponse(pages.replay_log(row), content_type="application/json")


@require_safe
def picture(request: HttpRequest, kind: str, token: str) -> HttpResponse:
    shared = found(service.find_share(kind, token))
    allowances.pictures.spend(caller_of(request).address)
    return HttpResponse(pages.picture(shared), content_type="image/png")


def _preview(request: HttpRequest, title: str, picture_route: str, token: str) -> dict[str, str]:
    return {"title": title, "picture": full_address(request, reverse(picture_route, args=[token]))}
