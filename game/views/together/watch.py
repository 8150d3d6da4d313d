"""Watching a shared run. A watcher gets no id of the run, its commands or its player."""

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game import limits, models
from game.play.authority import run_topic
from game.rules.board import empty_board
from game.rules.run import Run
from game.store import log
from game.store.editions import edition_at
from game.store.head import Head
from game.store.live import sessions
from game.together import sharing
from game.together.preview import draw_preview
from game.views.addresses import full_address
from game.views.cookie import seat_of, visitor
from game.views.errors import error_page
from game.views.together.frames import Frame, Viewer, live_context, part


def _run_of(share: models.Share) -> Run:
    return sessions.load(share.run.player.key, Head.of(share.run))


def _visible(request: HttpRequest, token: str) -> models.Share:
    share = sharing.find_share(sharing.WATCH, token)
    if share is None or sharing.spoiled_daily(share.run, seat_of(request)):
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
        "daily": sharing.spoiled_daily(share.run, seat_of(request)),
    }
    if context["daily"]:
        return render(request, "together/hidden.html", context)
    context |= live_context(request, "watch", token, watch_frame)
    context["boot"] = msgspec.to_builtins({"rules": rules, "first": context["frame_data"]})
    return render(request, "together/watch.html", context)


def watch_frame(token: str, viewer: Viewer) -> Frame:
    share = sharing.find_share(sharing.WATCH, token)
    if share is None or sharing.spoiled_daily(share.run, viewer.seat):
        return Frame({"watched": part("watched", {})}, {"gone": True}, is_last=True)
    row, run = share.run, _run_of(share)
    if viewer.key and not (viewer.seat and viewer.seat.player_id == row.player_id):
        sharing.note_watcher(share, viewer.key)
    return Frame(
        {"watched": part("watched", {"run": row, "rules": edition_at(row.edition_id).spec})},
        {"position": msgspec.to_builtins(run.position), "over": run.over, "seq": row.seq},
        {sharing.share_topic(share), run_topic(row.player.key, row.uuid)},
    )


@require_safe
def moves(request: HttpRequest, token: str) -> HttpResponse:
    """The log for a replay."""
    row = _visible(request, token).run
    if not limits.replayed_commands.take(visitor(request).address, row.seq + 1):
        return error_page(request, 429, "Not just now", limits.replayed_commands.message)
    commands = [
        {"seq": entry.seq, "op": entry.op}
        | ({"slot": entry.slot, "row": entry.row, "col": entry.col} if entry.placement else {})
        for entry in log.stream_entries(row.pk, row.seq)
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
    edition = edition_at(share.run.edition_id)
    if kind == sharing.CHALLENGE:
        board, words = _run_of(share).position.board, (f"{share.score:,}", "to beat on this deal")
    else:
        board, words = (
            _run_of(share).position.board,
            (f"{share.run.score:,}", "points" if share.run.over else "points so far"),
        )
    if sharing.spoiled_daily(share.run, None):
        board, words = (
            empty_board(edition),
            words if kind == sharing.CHALLENGE else ("Daily deal", "Finish yours to watch"),
        )
    return HttpResponse(
        draw_preview(board, edition.size, *words, settings.HUE_STYLESHEET), content_type="image/png"
    )
