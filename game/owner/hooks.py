"""What the core asks of bars, the list of words and the record."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from game import models
from game.limits import owner as limits
from game.owner import barring, groups, word_list
from game.players.refused_words import letters_of, listed_words
from game.store.kinds import Feature, OwnerSection
from game.store.tasks import HeldTask

_GROUPS_ON_CARD = 4


class _Saved(msgspec.Struct):
    bar: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{24}\Z")] | None = None


class Owner(Feature):
    urls = "game.owner.urls"
    open_routes = ("owner", "owner-link")
    owner_actions = {
        "opened": _("Opened the owner’s page"),
        "ended access": _("Ended the owner’s access"),
        "removed name": _("Removed a name"),
        "removed entry": _("Removed a score from a ranking"),
        "added word": _("Added a refused word"),
        "removed word": _("Allowed a word again"),
        "barred": _("Barred a player"),
        "lifted bar": _("Lifted a bar"),
        "deleted": _("Deleted a player"),
        "joined": _("Joined two players"),
        "made link": _("Made a link for a lost device"),
        "removed title": _("Removed a group’s name"),
        "gave leader": _("Gave a group a leader"),
        "ended group": _("Ended a group"),
    }

    def owner_sections(self) -> list[OwnerSection]:
        first = list(groups.listed()[:_GROUPS_ON_CARD])
        return [OwnerSection("groups", _("Groups"), "owner/groups_card.html", first)] if first else []

    def export(self, player_id: int) -> dict[str, Any]:
        """An import does not read the record, which is this site's own."""
        bar = models.Bar.objects.filter(player_id=player_id).first()
        actions = models.OwnerAction.objects.filter(player_id=player_id).order_by("pk")
        parts = {
            "bar": bar and bar.mark,
            "moderated": [{"action": each.kind, "at": each.at} for each in actions],
        }
        return {name: part for name, part in parts.items() if part}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """A file brings only a bar that stands on this site: by its mark, or by a barred player's games."""
        games = models.Run.objects.filter(player_id=task.player_id).values("uuid")
        has_the_games = Exists(models.Run.objects.filter(player=OuterRef("player"), uuid__in=games))
        marked = models.Bar.objects.filter(mark=msgspec.convert(saved, _Saved).bar or "")
        if bar := marked.first() or models.Bar.objects.filter(has_the_games).first():
            with task.step():
                models.Bar.objects.create(player_id=task.player_id, mark=bar.mark)

    def merge(self, task: HeldTask, target_id: int) -> None:
        """A bar on either holds for both. It comes after the features that move entries and seats."""
        with task.step():
            models.OwnerAction.objects.filter(player_id=task.player_id).update(player_id=target_id)
            bars = list(models.Bar.objects.filter(player_id__in=[task.player_id, target_id]))
            for bar in bars:
                barring.set_bar(target_id, bar.mark)
                barring.hold_entries(models.Bar.objects.get(player_id=target_id), bar.held_entries)
            models.Bar.objects.filter(player_id=task.player_id).delete()

    def note_deletion(self, player_id: int) -> None:
        """A bar's mark stays, so that deleting and then importing does not lift it."""
        models.OwnerAction.objects.filter(player_id=player_id).update(player=None)
        for bar in models.Bar.objects.filter(player_id=player_id):
            models.Bar.objects.filter(player=None, mark=bar.mark).delete()
            models.Bar.objects.create(mark=bar.mark)
            bar.delete()

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        for player_id in player_ids if kind == barring.NOTE else ():
            barring.do_again(player_id, marks)
        word_list.do_again(kind, marks)

    def players_with_results(self) -> list[Exists]:
        return [Exists(models.Bar.objects.filter(player=OuterRef("pk")))]

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        return {
            "expired owner's links": models.OwnerPass.objects.filter(expires__lte=now),
            "bars on deleted players": models.Bar.objects.filter(
                player=None, at__lt=now - limits.DELETED_BAR_LIFE
            ),
        }

    def audit(self) -> Iterator[str]:
        shown = models.Attempt.objects.filter(posted=True, player__bar__isnull=False, player__is_busy=False)
        for entry_id, player_id in shown.values_list("pk", "player_id"):
            yield f"player {player_id} is barred, but has entry {entry_id} in a ranking"
        for word in listed_words():
            if not letters_of(word):
                yield f"the refused word {word!r} has no letter"
        for rows, most, name in (
            (models.RefusedWord.objects.all(), limits.REFUSED_WORDS, "refused words"),
            (models.OwnerAction.objects.all(), 2 * limits.RECORDED_ACTIONS, "recorded actions"),
            (models.OwnerPass.objects.all(), 4 * limits.PASSES, "owner's links and browsers"),
        ):
            if (count := rows.count()) > most:
                yield f"there are {count} {name}, far more than the limit"
