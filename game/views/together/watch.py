"""Watching a shared run. A watcher gets no id of the run, its commands or its player."""

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game import clock, models
from game.limits import allowances
from game.live.hub import sessions
from game.play.authority import run_topic
from game.rules.board import empty_board
from game.rules.run import Run
from game.store import log
from game.store.editions import edition_at
from game.store.summaries import Summary
from game.together import sharing
from game.together.preview import draw_preview
from game.views.addresses import full_address
from game.views.cookie import player_of, visitor
from game.views.errors import error_page
from game.views.together.frames import Frame, Viewer, live_context, part

# Many runs never end: their player walks away, or a race's time is up.
_RESTING_AFTER_MS = 3 * clock.MINUTE


def _run_of(share: models.Share) -> Run:
    return sessions.load(share.run.player.key, Summary.of(share.run))


def _visible(request: HttpRequest, token: str) -> models.Share:
    share = sharing.find_share(sharing.WATCH, token)
    if share is None or sharing.spoiled_daily(share.run, player_of(request)):
        raise Http404
    return share


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    share = sharing.find_share(sharing.WATCH, token)
    if share is None:
        return error_page(
            request, 404, "Nothing to watch", "This run is no longer shared, or the link is not whole."
        )
    rules = edition_at(share.run.edition_id).spec
    title = f"Watch {share.run.player.name or 'a run'} in {rules.title}"
    context = {
        "title": title,
        "preview": {"title": title, "picture": full_address(request, reverse("watch-picture", args=[token]))},
        "daily": sharing.spoiled_daily(share.run, player_of(request)),
    }
    if context["daily"]:
        return render(request, "together/hidden.html", context)
    context |= live_context(request, "watch", token, watch_frame)
    context["boot"] = msgspec.to_builtins({"rules": rules, "first": context["frame_data"]})
    return render(request, "together/watch.html", context)


def watch_frame(token: str, viewer: Viewer) -> Frame:
    share = sharing.find_share(sharing.WATCH, token)
    if share is None or sharing.spoiled_daily(share.run, viewer.player):
        return Frame({"watched": part("watched", {})}, {"gone": True}, is_last=True)
    row, run = share.run, _run_of(share)
    if viewer.key and not (viewer.player and viewer.player.id == row.player_id):
        sharing.note_watcher(share, viewer.key)
    is_live = not run.over and (row.seq == 0 or clock.now() < row.touched + _RESTING_AFTER_MS)
    context = {"run": row, "rules": edition_at(row.edition_id).spec, "is_live": is_live}
    return Frame(
        {"watched": part("watched", context)},
        {"position": msgspec.to_builtins(run.position), "live": is_live, "seq": row.seq},
        {sharing.share_topic(share), run_topic(row.player.key, row.uuid)},
    )


@require_safe
def moves(request: HttpRequest, token: str) -> HttpResponse:
    """The log for a replay."""
    row = _visible(request, token).run
    if not allowances.replayed_commands.take(visitor(request).address, row.seq + 1):
        return error_page(request, 429, "Not just now", allowances.replayed_commands.message)
    commands = [
        {"seq": entry.seq, "op": entry.op}
        | ({"slot": entry.slot, "row": entry.row, "col": entry.col} if entry.placement else {})
        for entry in log.stream_commands(row.pk, row.seq)
    ]
    return HttpResponse(
        msgspec.json.encode({"seed": row.seed, "commands": commands}), content_type="application/json"
    )


@require_safe
def picture(request: HttpRequest, kind: str, token: str) -> HttpResponse:
    """Chat apps fetch this as strangers, so a daily run's picture shows an empty board."""
    share = sharing.find_share(kind, token)
    if share is None:
        raise Http404
    if not allowances.pictures.take(visitor(request).address):
        return error_page(request, 429, "Not just now", allowances.pictures.message)
    row, edition = share.run, edition_at(share.run.edition_id)
    is_hidden = sharing.spoiled_daily(row, None) is not None
    if kind == sharing.CHALLENGE:
        # A challenge shares one score, and is no window on what is played after it.
        is_hidden, words = is_hidden or row.score != share.score, (f"{share.score:,}", "to beat on this deal")
    elif is_hidden:
        words = ("Daily deal", "Finish yours to watch")
    else:
        words = (f"{row.score:,}", "points" if row.over else "points so far")
    board = empty_board(edition) if is_hidden else _run_of(share).position.board
    return HttpResponse(
        draw_preview(board, edition.size, *words, settings.HUE_STYLESHEET), content_type="image/png"
    )
