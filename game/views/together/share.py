"""Making and revoking a run's links, and taking up a challenge."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from game.errors import Declined
from game.play.opening import runs_of
from game.rules.run import Mode
from game.store.editions import edition_at
from game.together import sharing
from game.views.addresses import full_address
from game.views.cookie import player_of, unless_revoked
from game.views.errors import error_page
from game.views.panels import render_panel
from game.views.play import deal_page
from game.views.together.frames import Frame, Viewer, part
from game.views.together.overview import name_of, take_name


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, run: object) -> HttpResponse:
    row = runs_of(player_of(request)).filter(uuid=str(run)).first()
    if row is None:
        raise Http404
    action, _, kind = request.POST.get("action", "").partition(" ")
    problem = ""
    try:
        take_name(request)
        if kind in (sharing.CHALLENGE, sharing.WATCH):
            (sharing.revoke if action == "revoke" else sharing.share_run)(row, kind)
    except Declined as declined:
        problem = str(declined)
    links = {
        each.kind: {
            "address": full_address(request, reverse(each.kind, args=[each.token])),
            "score": each.score,
        }
        for each in row.shares.all()
    }
    context = {
        "title": "Share this run",
        "run": row,
        "rules": edition_at(row.edition_id).spec,
        "links": links,
        "can_challenge": sharing.can_challenge(row),
        "watchers": sharing.count_watchers(row.pk),
        "name": name_of(request),
        "problem": problem,
    }
    return render_panel(request, "share", context, status=400 if problem else 200)


def watchers_frame(subject: str, viewer: Viewer) -> Frame:
    run_id = runs_of(viewer.player).filter(uuid=subject).values_list("id", flat=True).first()
    if run_id is None:
        return Frame({}, is_last=True)
    shown = part("watchers", {"count": sharing.count_watchers(run_id)})
    return Frame({"watchers": shown}, topics={sharing.watchers_topic(run_id)})


@require_safe
@unless_revoked
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    found = sharing.find_share(sharing.CHALLENGE, token)
    if found is None or not sharing.can_challenge(found.run):
        return error_page(request, 404, "No such challenge", "This link has been withdrawn, or is not whole.")
    run, edition = found.run, edition_at(found.run.edition_id)
    whose = f"{run.player.name}’s" if run.player.name else "my"
    preview = {
        "title": f"Beat {whose} {found.score:,} on this deal",
        "picture": full_address(request, reverse("challenge-picture", args=[token])),
    }
    occasion = {"target": found.score, "challenger": run.player.name}
    mode: Mode = "pure" if run.mode == "pure" else "standard"
    return deal_page(request, edition, mode, run.seed, occasion=occasion, preview=preview)
