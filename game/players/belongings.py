"""A player's name, daily attempts, races and links, as a merge and an export need them."""

from game import models
from game.players.transfer.export_file import SavedAttempt, SavedLink, SavedRace, Together


def merge_belongings(source_id: int, target_id: int) -> None:
    """Call it once the source's runs have moved. Of two attempts at one daily deal, the earlier stands."""
    for attempt in models.Attempt.objects.filter(player_id=source_id, run__player_id=target_id):
        rival = models.Attempt.objects.filter(player_id=target_id, daily_id=attempt.daily_id).first()
        if rival and rival.run.started and rival.pk < attempt.pk:
            continue
        if rival:
            rival.delete()
        models.Attempt.objects.filter(pk=attempt.pk).update(player_id=target_id)
    entered = models.Racer.objects.filter(player_id=target_id).values("race_id")
    models.Racer.objects.filter(player_id=source_id).exclude(race_id__in=entered).update(player_id=target_id)
    name = models.Player.objects.get(pk=source_id).name
    models.Player.objects.filter(pk=target_id, name="").update(name=name)


def keep_links(dropped: models.Run, kept: models.Run) -> None:
    """When a merge keeps one of two copies of a run, the links already sent out lead to that one."""
    dropped.shares.exclude(kind__in=kept.shares.values("kind")).update(run=kept)


def saved_belongings(player_id: int) -> Together:
    attempts = models.Attempt.objects.filter(player_id=player_id, run__seq__gt=0).select_related(
        "daily", "run"
    )
    racers = models.Racer.objects.filter(player_id=player_id, race__starts__gt=0).select_related(
        "race", "run"
    )
    shares = models.Share.objects.filter(run__player_id=player_id).order_by("id")
    return Together(
        name=models.Player.objects.filter(pk=player_id).values_list("name", flat=True).first() or "",
        dailies=[
            SavedAttempt(str(each.daily.day), each.run.uuid, each.score if each.ended else None, each.posted)
            for each in attempts.order_by("id")
        ],
        races=[
            SavedRace(each.race.starts, each.run.uuid if each.run else None, each.score)
            for each in racers.order_by("id")
        ],
        links=[SavedLink(*fields) for fields in shares.values_list("kind", "run__uuid")],
    )
