"""The game page: which run each address shows, and what the page is told about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

import msgspec

from game import clock, models
from game.pages.edition_words import shown_rules
from game.play.opening import dealt_runs_of, proposed_session, run_to_resume, runs_of, stored_session
from game.play.replies import Reply
from game.rules.edition import Edition
from game.rules.run import Mode
from game.rules.setup import Setup, setup_id
from game.store import kinds
from game.store.editions import DEFAULT_EDITION, edition_at, find_edition
from game.store.players import PlayerRef, find_player

ENDING_STAYS_MS = 60 * 60 * 1000
"""At `/`. frontend/sync/resume.js has the same."""


@dataclass(frozen=True)
class GamePage:
    session: Reply
    scope: Mapping[str, object]
    """Which runs this address may show, as the browser can hold a newer one than the server."""
    row: models.Run | None = None
    """None for a run that will exist once the browser opens it."""

    def context(self, extras: dict[str, Any] | None = None) -> dict[str, Any]:
        session = self.session
        boot = {"session": session, "scope": self.scope}
        offered = find_edition(session["edition"])
        if offered and offered.revision != session["revision"]:
            boot["offered"] = {"revision": offered.revision, "rules": offered.rules}
        added: dict[str, Any] = {}
        if self.row:
            for feature in kinds.offered_features():
                added |= feature.page_extras(self.row)
            for feature in kinds.features:
                boot |= feature.page_data(self.row)
        if added := added | (extras or {}):
            boot["extras"] = added | {"run": session["run"]}
        return {"boot": msgspec.to_builtins(boot), "rules": shown_rules(edition_at(session["revision"]))}


def on_run(player: PlayerRef, row: models.Run) -> GamePage:
    return GamePage(stored_session(player, row), {"run": row.uuid}, row)


def on_current_run(token_hash: str) -> GamePage | None:
    return _latest_or_new(token_hash, {}, {}, DEFAULT_EDITION)


def on_ordinary_run(token_hash: str) -> GamePage | None:
    """The latest run in any edition that is of no kind, and so not a daily or a race."""
    return _latest_or_new(token_hash, {"kind": ""}, {"kind": ""}, DEFAULT_EDITION)


def on_edition(token_hash: str, slug: str, mode: Mode | None, seed: int | None) -> GamePage | None:
    # Runs of a kind have addresses of their own, and leave the edition's run where it was.
    narrowed: dict[str, str | int] = {"kind": ""}
    if mode:
        narrowed["mode"] = mode
    if seed is not None:
        narrowed |= {"seed": seed, "mode": mode or "standard"}
    scope, wanted = narrowed | {"edition": slug}, narrowed | {"edition__slug": slug}
    return _latest_or_new(token_hash, scope, wanted, slug, mode or "standard", seed)


def on_deal(token_hash: str, edition: Edition, mode: Mode, seed: int) -> GamePage:
    """The player's run on exactly this deal, begun now if they have none."""
    player = find_player(token_hash)
    deal: dict[str, str | int] = {"mode": mode, "seed": seed, "kind": ""}
    scope = deal | {"revision": edition.revision}
    if player and (row := dealt_runs_of(player).filter(edition_id=edition.revision, **deal).first()):
        return GamePage(stored_session(player, row), scope, row)
    return GamePage(proposed_session(token_hash, player, edition, mode, seed), scope)


def on_setup(token_hash: str, edition: Edition, setup: Setup) -> GamePage:
    """The player's latest run on this setup, begun now if they have none or their deal has ended."""
    player, scope = find_player(token_hash), {"edition": edition.id, "setup": setup}
    row = runs_of(player).filter(setup_id=setup_id(edition.id, setup), kind="").first()
    if player and row and not (setup.is_dealt and row.over):
        return GamePage(stored_session(player, row), scope, row)
    seed = None if setup.is_dealt else 0
    return GamePage(proposed_session(token_hash, player, edition, "standard", seed, setup, after=row), scope)


def _latest_or_new(
    token_hash: str,
    scope: dict[str, str | int],
    wanted: dict[str, str | int],
    slug: str,
    mode: Mode = "standard",
    seed: int | None = None,
) -> GamePage | None:
    """None if there is no such run, and the edition is not on offer."""
    player = find_player(token_hash)
    row = run_to_resume(dealt_runs_of(player).filter(**wanted))
    if not (player and row):
        edition = find_edition(slug)
        return GamePage(proposed_session(token_hash, player, edition, mode, seed), scope) if edition else None
    if _is_old_ending(player, row, scope):
        own = find_edition(edition_at(row.revision).rules.id)
        if edition := own or find_edition(slug):
            mode = cast(Mode, row.mode) if own else mode
            return GamePage(proposed_session(token_hash, player, edition, mode, None, after=row), scope)
    return GamePage(stored_session(player, row), scope, row)


def _is_old_ending(player: PlayerRef, row: models.Run, scope: Mapping[str, object]) -> bool:
    """An address that asks for a game to play passes over an ending. `/` keeps the last one for a while."""
    if not row.over or row.kind or "seed" in scope:
        return False
    return bool(scope) or clock.now() - row.touched > ENDING_STAYS_MS or row != dealt_runs_of(player).first()
