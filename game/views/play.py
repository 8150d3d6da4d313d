"""The game page."""

import re
from typing import Any

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.opening import proposed_session, runs_of, stored_session
from game.play.replies import Reply
from game.rules.deal import LARGEST_SEED
from game.rules.edition import Edition
from game.rules.run import MODES, Mode
from game.store.editions import DEFAULT_EDITION, find_edition
from game.store.players import PlayerRef
from game.views.cookie import player_of, token_hash_of, unless_revoked
from game.views.errors import error_page
from game.views.occasion import occasion_of
from game.views.panels import PANELS


@require_safe
@unless_revoked
def current_run(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player and (row := runs_of(player).first()):
        return game_page(request, stored_session(player, row), {})
    return game_page(request, _proposal(request, player, DEFAULT_EDITION), {})


@require_safe
@unless_revoked
def edition_run(request: HttpRequest, edition: str) -> HttpResponse:
    # Daily and race runs have addresses of their own, and leave the edition's run where it was.
    scope: dict[str, str | int] = {"edition": edition, "kind": ""}
    if mode := request.GET.get("mode"):
        if mode not in MODES:
            return error_page(request, 400, "No such mode", f"The modes are {', '.join(MODES)}.")
        scope["mode"] = mode
    if (seed := request.GET.get("seed")) is not None:
        if not re.fullmatch(r"[0-9]{1,10}", seed) or int(seed) > LARGEST_SEED:
            return error_page(
                request, 400, "No such deal", f"A seed is a whole number from 0 to {LARGEST_SEED}."
            )
        scope |= {"seed": int(seed), "mode": mode or "standard"}
    player = player_of(request)
    narrowed = {name: value for name, value in scope.items() if name != "edition"}
    if player and (row := runs_of(player).filter(edition__slug=edition, **narrowed).first()):
        return game_page(request, stored_session(player, row), scope)
    return game_page(request, _proposal(request, player, edition, mode, int(seed) if seed else None), scope)


@require_safe
@unless_revoked
def chosen_run(request: HttpRequest, run: object) -> HttpResponse:
    player = player_of(request)
    if player and (row := runs_of(player).filter(uuid=str(run)).first()):
        return game_page(request, stored_session(player, row), {"run": row.uuid})
    raise Http404


def deal_page(request: HttpRequest, edition: Edition, mode: Mode, seed: int, **extras: Any) -> HttpResponse:
    """The player's run on exactly this deal, begun now if they have none."""
    player = player_of(request)
    scope: dict[str, str | int] = {"revision": edition.revision, "mode": mode, "seed": seed, "kind": ""}
    if player and (
        row := runs_of(player).filter(edition_id=edition.revision, mode=mode, seed=seed, kind="").first()
    ):
        return game_page(request, stored_session(player, row), scope, **extras)
    return game_page(
        request, proposed_session(token_hash_of(request), player, edition, mode, seed), scope, **extras
    )


def game_page(
    request: HttpRequest,
    session: Reply,
    scope: dict[str, str | int],
    occasion: dict[str, Any] | None = None,
    preview: dict[str, str] | None = None,
) -> HttpResponse:
    """`scope` says which runs this address may show, as the browser can hold a newer one than the server."""
    offered = find_edition(session["edition"])
    boot = {"session": session, "scope": scope}
    if offered and offered.revision != session["revision"]:
        boot["offered"] = {"revision": offered.revision, "rules": offered.rules}
    if settings.TOGETHER and (added := occasion_of(session["player"], session["run"]) | (occasion or {})):
        boot["extras"] = added | {"run": session["run"]}
    context = {"boot": msgspec.to_builtins(boot), "rules": session["rules"], "modules": settings.GAME_MODULES}
    return render(request, "game.html", context | {"panels": PANELS, "entry": "main.js", "preview": preview})


def _proposal(
    request: HttpRequest,
    player: PlayerRef | None,
    slug: str,
    mode: str | None = None,
    seed: int | None = None,
) -> Reply:
    edition = find_edition(slug)
    if edition is None:
        raise Http404
    known_mode = next(known for known in MODES if known == (mode or "standard"))
    return proposed_session(token_hash_of(request), player, edition, known_mode, seed)
