from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from django.db.models import Exists, OuterRef

from game import models
from game.players.pictures import PICTURES
from game.store.kinds import Feature
from game.store.tasks import HeldTask


class _Saved(msgspec.Struct):
    picture: Annotated[int, msgspec.Meta(ge=0, lt=len(PICTURES))] | None = None


def _chosen_picture(player_id: int) -> int | None:
    return models.Player.objects.filter(pk=player_id).values_list("picture", flat=True).first()


class Switching(Feature):
    urls = "game.switching.urls"

    def export(self, player_id: int) -> dict[str, Any]:
        picture = _chosen_picture(player_id)
        return {} if picture is None else {"picture": picture}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        if (picture := msgspec.convert(saved, _Saved).picture) is not None:
            with task.step():
                models.Player.objects.filter(pk=task.player_id).update(picture=picture)

    def merge(self, task: HeldTask, target_id: int) -> None:
        if (picture := _chosen_picture(task.player_id)) is not None:
            with task.step():
                models.Player.objects.filter(pk=target_id, picture=None).update(picture=picture)

    def players_with_results(self) -> list[Exists]:
        """Someone who was added to a device stays on it, even if they first play weeks later."""
        return [Exists(models.Device.objects.filter(player=OuterRef("pk")).exclude(name=""))]

    def active_players(self, since: int) -> list[Exists]:
        return [
            Exists(models.Device.objects.filter(player=OuterRef("pk"), created__gte=since).exclude(name=""))
        ]

    def audit(self) -> Iterator[str]:
        odd = models.Player.objects.exclude(picture=None).exclude(picture__range=(0, len(PICTURES) - 1))
        for player_id in odd.values_list("pk", flat=True):
            yield f"player {player_id} has a picture that does not exist"
