"""What the pages of shared links show. A watcher gets no id of the run, its commands or its player."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, models
from game.formats import figure, isolated
from game.live.hub import sessions
from game.live.topics import run_topic
from game.matches.pages import on_match
from game.pages.edition_words import title_of
from game.pages.game import GamePage, on_deal
from game.pages.goals import goal_of, is_puzzle, is_stage, setup_name
from game.pages.preview_picture import Emblem, draw_preview
from game.play.opening import find_run
from game.rules.board import empty_board
from game.rules.cracked_ice import cracked_ice
from game.rules.run import Mode, Run
from game.store import log
from game.store.database.steps import in_groups
from game.store.editions import edition_at, find_edition
from game.store.matches import StoredMatch
from game.store.players import PlayerRef
from game.store.setups import read_setup
from game.store.summaries import Summary
from game.together.feeds.updates import Feed, Update
from game.together.share import answers, scores, service, watchers

# Many runs never end: their player walks away, or a race's time is up.
_RESTING_AFTER_MS = 3 * clock.MINUTE


class _WatchFeed(Feed):
    name = "watch"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        share = service.find_watchable(subject, viewer)
        if share is None:
            return Update({"watched": render_to_string("share/watched.html")}, {"gone": True}, is_last=True)
        row, run = share.run, _run_of(share)
        is_live = not run.over and (row.seq == 0 or clock.now() < row.touched + _RESTING_AFTER_MS)
        context = {"run": row, "rules": edition_at(row.revision).rules, "is_live": is_live}
        context |= {"name": share.name, "goal": goal_of(row), "outcome": run.outcome}
        context |= {"setup_name": setup_name(row), "is_stage": is_stage(row)}
        context["has_other_rules"] = has_other_rules(row)
        data = {"position": msgspec.to_builtins(run.position), "live": is_live, "seq": row.seq}
        if cracked := cracked_ice(edition_at(row.revision), run):
            data["cracked"] = cracked
        return Update(
            {"watched": render_to_string("share/watched.html", context)},
            data,
            {service.share_topic(share), run_topic(row.player.key, row.uuid)},
        )

    def note_present(self, subject: str, viewer: PlayerRef | None, page_key: str) -> None:
        share = service.find_watchable(subject, viewer)
        if share and not (viewer and viewer.id == share.run.player_id):
            watchers.note_watcher(share, page_key)

    def note_gone(self, subject: str, page_key: str) -> None:
        watchers.note_watcher_gone(subject, page_key)


class _WatchersFeed(Feed):
    name = "watchers"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        row = find_run(viewer, subject)
        if row is None:
            return Update({}, is_last=True)
        count = render_to_string("share/watchers.html", {"count": watchers.count_watchers(row.pk)})
        return Update({"watchers": count}, topics={watchers.watchers_topic(row.pk)})


watch_feed, watchers_feed = _WatchFeed(), _WatchersFeed()


def panel(row: models.Run, full_address: Callable[[str], str]) -> dict[str, Any]:
    links = {
        share.kind: {
            "address": full_address(reverse(share.kind, args=[share.token])),
            "score": share.score,
            "title": challenge_title(share) if share.kind == service.CHALLENGE else watch_title(share),
            "answers": answers.listed(share) if share.kind == service.CHALLENGE else None,
        }
        for share in row.shares.all()
    }
    return {
        "title": _("Share this puzzle") if is_puzzle(row) else _("Share this game"),
        "run": row,
        "setup_name": setup_name(row),
        "goal": goal_of(row),
        "rules": edition_at(row.revision).rules,
        "links": links,
        "hides_score": service.hides_score(row),
        "can_challenge": service.can_challenge(row),
        "watchers": watchers.count_watchers(row.pk),
    }


def challenge_game(share: models.Share, token_hash: str, match: StoredMatch | None = None) -> GamePage:
    row = share.run
    if match:
        return on_match(token_hash, edition_at(row.revision), row.seed, match)
    mode: Mode = "zen" if service.hides_score(row) else "pure" if row.mode == "pure" else "standard"
    return on_deal(token_hash, edition_at(row.revision), mode, row.seed)


def challenge_extras(
    score: models.Share | models.TakenChallenge, name: str, deal: models.Run, player_id: int | None
) -> dict[str, Any]:
    """What the game page needs to show a score to beat, and to judge this player's result against it."""
    own_first = scores.first_result(player_id, deal.edition.slug, deal.seed) if player_id else None
    terms = {
        "isPractice": score.practice,
        "isAssisted": score.assisted,
        "first": score.first_score is not None
        and {"score": score.first_score, "isAssisted": score.first_assisted},
        "ownFirst": own_first and {"score": own_first.score, "isAssisted": own_first.assisted},
        "hasOtherRules": has_other_rules(deal),
    }
    return {
        "target": score.score,
        "challenger": name,
        "terms": {key: value for key, value in terms.items() if value},
    }


def has_other_rules(row: models.Run) -> bool:
    """Whether they are not those that this site offers under the same name, as from an imported file."""
    offered = find_edition(edition_at(row.revision).rules.id)
    return not row.has_goal and (offered is None or offered.revision != row.revision)


def challenge_title(share: models.Share) -> str:
    name = isolated(share.name)
    title = _("Beat %(name)s’s %(score)s in this game") if name else _("Beat my %(score)s in this game")
    how = _("Practice") if share.practice else _("With undo or hints") if share.assisted else ""
    return _with_notes(share, title % {"name": name, "score": figure(share.score)}, how)


def watch_title(share: models.Share) -> str:
    name = isolated(share.name)
    if is_puzzle(share.run):
        return _("Watch %(name)s play a puzzle") % {"name": name} if name else _("Watch a puzzle")
    # Translators: %(game)s is an edition's name, such as Classic.
    title = _("Watch %(name)s in %(game)s") if name else _("Watch a game of %(game)s")
    return _with_notes(share, title % {"name": name, "game": title_of(edition_at(share.run.revision).rules)})


def _with_notes(share: models.Share, title: str, note: str = "") -> str:
    # Translators: after a link's title, when its game's rules are not those of this site.
    rules = _("Other rules") if has_other_rules(share.run) else ""
    return " · ".join(filter(None, (title, note, rules)))


def watch_page(share: models.Share, viewer: PlayerRef | None) -> dict[str, Any]:
    context = watch_feed.first_update(share.token, viewer)
    boot = {"rules": edition_at(share.run.revision).rules, "first": context["feed_data"]}
    if setup := read_setup(share.run.setup):
        boot["setup"] = setup
    return context | {"boot": msgspec.to_builtins(boot), "hides_score": service.hides_score(share.run)}


def replay_log(row: models.Run) -> bytes:
    """Encoded a page at a time: as objects, a long log would take many times its size."""
    pages = [
        msgspec.json.encode([_without_ids(command) for command in page])[1:-1]
        for page in in_groups(log.stream_commands(row.pk, row.seq), 500)
    ]
    setup = b'"setup":%b,' % row.setup.encode() if row.setup else b""
    return b'{"seed":%d,%b"commands":[%b]}' % (row.seed, setup, b",".join(pages))


def _without_ids(command: log.LoggedCommand) -> dict[str, object]:
    square = {"slot": command.slot, "row": command.row, "col": command.col} if command.placement else {}
    return {"seq": command.seq, "op": command.op, **square}


def picture(share: models.Share) -> bytes:
    """Chat apps fetch this as strangers, so a daily run's board is empty."""
    row, edition = share.run, edition_at(share.run.revision)
    is_hidden = service.spoiled_daily(row, None) is not None
    if service.hides_score(row) and not is_hidden:
        is_hidden = share.kind == service.CHALLENGE
        words = (title_of(edition.rules), _("Zen"))
        emblem = Emblem.PLAY
    elif share.kind == service.CHALLENGE and not service.hides_score(row):
        # A challenge shares one score, and is no window on what is played after it.
        is_hidden = is_hidden or row.score != share.score
        # Translators: under a big score, in the picture of a challenge link.
        words = (figure(share.score), _("to beat, same pieces"))
        emblem = Emblem.TROPHY
    elif is_stage(row):
        words = (setup_name(row), goal_of(row))
        emblem = Emblem.TICK if row.solved else Emblem.PLAY
    elif is_puzzle(row):
        # Translators: a heading and the line under it, in the picture of a link.
        words = (_("Puzzle"), _("solved") if row.solved else _("not solved yet"))
        emblem = Emblem.TICK if row.solved else Emblem.QUESTION
    elif is_hidden:
        words = (_("Daily game"), _("Finish yours to watch"))
        emblem = Emblem.CALENDAR
    elif row.over:
        # Translators: under a big score, in the picture of a link. The number is not repeated.
        words = (figure(row.score), ngettext("point", "points", row.score))
        emblem = Emblem.FLAG
    else:
        # Translators: under a big score, in the picture of a link. The number is not repeated.
        words = (figure(row.score), ngettext("point so far", "points so far", row.score))
        emblem = Emblem.PLAY
    board = empty_board(edition) if is_hidden else _run_of(share).position.board
    return draw_preview(
        board, edition.size, *words, emblem, settings.HUE_STYLESHEET, boxes=edition.rules.boxes
    )


def _run_of(share: models.Share) -> Run:
    return sessions.load(share.run.player.key, Summary.of(share.run))
