from collections.abc import Iterator, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from game import models
from game.invitations import service
from game.limits import invitations as limits
from game.store.kinds import Feature, OwnerSection
from game.store.site import revocations
from game.store.tasks import HeldTask


def _admitted_at(player_id: int) -> int | None:
    return models.Admission.objects.filter(pk=player_id).values_list("created", flat=True).first()


def _ways_in(since: int = 0) -> list[Exists]:
    """While the site is closed, even a player who never moved is all that lets their browser in."""
    tables: list[Any] = [models.Admission, models.Device] if settings.IS_BY_INVITATION else [models.Admission]
    return [Exists(table.objects.filter(player=OuterRef("pk"), created__gte=since)) for table in tables]


class Invitations(Feature):
    urls = "game.invitations.urls"
    open_routes = ("invitation", "typed-invitation")
    owner_actions = {
        service.MADE: _("Made an invitation"),
        service.WITHDRAWN: _("Turned off an invitation"),
    }

    def owner_sections(self) -> list[OwnerSection]:
        shown = {"is_closed": settings.IS_BY_INVITATION, "invitations": list(service.all_invitations())}
        return [OwnerSection("invitations", _("Invitations"), "invitations/section.html", shown)]

    def export(self, player_id: int) -> dict[str, Any]:
        """An import does not read it: only someone who is in can import."""
        admitted = _admitted_at(player_id)
        return {} if admitted is None else {"admitted": admitted}

    def merge(self, task: HeldTask, target_id: int) -> None:
        if (admitted := _admitted_at(task.player_id)) is not None:
            with task.step():
                models.Admission.objects.get_or_create(player_id=target_id, defaults={"created": admitted})

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        if kind == service.WITHDRAWN:
            service.withdraw_again(marks)

    def active_players(self, since: int) -> list[Exists]:
        return _ways_in(since)

    def players_with_results(self) -> list[Exists]:
        return _ways_in()

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        unused = models.ShownCode.objects.filter(expires__lte=now)
        for table, seed in ((models.Invitation, "code"), (models.Group, "invitation")):
            unused = unused.exclude(seed__in=table._default_manager.values(seed))
        return {"hashes of ended codes": unused}

    def audit(self) -> Iterator[str]:
        notes = models.Revocation.objects.filter(kind=service.WITHDRAWN)
        withdrawn = set(notes.values_list("marks", flat=True))
        for each in service.all_invitations():
            if not service.is_code(each.code) or each.uses < 0 or len(each.label) > limits.LABEL_LENGTH:
                yield f"invitation {each.pk} is damaged"
            if revocations.mark_of(each.code) in withdrawn:
                yield f"invitation {each.pk} was withdrawn, but still works"
