"""After a restore, takes back again all that was taken back since the backup was made."""

from game import models
from game.players import keys
from game.players.deletion import begin_deletion
from game.players.devices import revoke
from game.players.identity import device_label
from game.players.transfer.merging import begin_merge, merge
from game.store import kinds
from game.store.site import revocations
from game.store.tasks import HeldTask, State, begin_task, take_over


def revoke_again(known: list[models.Revocation]) -> list[HeldTask]:
    """Call it in the restore's transaction with the earliest first, and `finish` the tasks after it."""
    # Any of them may have been spent or cancelled since, and a new one takes a moment to make.
    models.DeviceLink.objects.all().delete()
    restored = dict(models.Revocation.objects.values_list("key", "at"))
    missed = [each for each in revocations.of_this_site(known) if each.at > restored.get(each.key, -1)]
    if not missed:
        return []
    for each in missed:
        each.save()
    # A merge that the backup caught halfway has its runs under two players.
    tasks = list(take_over(models.Task.objects.filter(state=State.MERGING)))
    for task in tasks:
        merge(task)
    unlinkings = [each for each in missed if each.kind == revocations.UNLINKED]
    for each in unlinkings:
        tasks += _unlink(each.marks, each.devices.split())
    # Only now does each player have the devices that later notes know them by.
    for each in missed:
        if each.kind == revocations.DELETED:
            tasks += _delete(each.devices.split())
        elif each.kind == revocations.JOINED:
            tasks += _join(_players_now(each, unlinkings), each)
        elif each.kind != revocations.UNLINKED:
            players = _players_now(each, unlinkings)
            for feature in kinds.features if players or not each.devices else ():
                feature.revoke_again(each.kind, players, revocations.marks_in(each))
    for each in missed:
        if each.kind == keys.KEY_ENDED:
            keys.end_again(each.marks.split())
    return tasks


def _players_now(note: models.Revocation, unlinkings: list[models.Revocation]) -> list[int]:
    """All the devices in a note may have been unlinked since, and those that stayed then stand for them."""
    devices = set(note.devices.split())
    for each in unlinkings:
        if each.marks in devices:
            devices.update(each.devices.split())
    return _players_of(sorted(devices))


def _unlink(token_hash: str, others: list[str]) -> list[HeldTask]:
    """The player keeps their other devices, even those linked since, or an old phone would take all along."""
    owners = _players_of([token_hash])
    _make_strangers([token_hash])
    if not owners:
        return []
    (owner,) = owners
    _give_unknown_devices(owner, others)
    if models.Device.objects.filter(player_id=owner).exists():
        return []
    if heirs := _players_of(others):  # The backup is from before the two became one.
        return [_merge_into(heirs[0], owner)]
    return begin_deletion(owner)


def _join(players: list[int], note: models.Revocation) -> list[HeldTask]:
    """The backup may have both of them, or only the earlier."""
    if not players:
        return []
    kept = (_players_of(note.marks.split()) or players)[0]
    _give_unknown_devices(kept, note.devices.split())
    return [_merge_into(kept, other) for other in players if other != kept]


def _give_unknown_devices(player_id: int, devices: list[str]) -> None:
    for each in devices:
        models.Device.objects.get_or_create(
            pk=each, defaults={"player_id": player_id, "label": device_label("")}
        )


def _merge_into(target_id: int, source_id: int) -> HeldTask:
    models.Device.objects.filter(player_id=source_id).update(player_id=target_id)
    task = begin_task(source_id, State.STAGING)
    begin_merge(task, target_id)
    merge(task)
    return task


def _delete(devices: list[str]) -> list[HeldTask]:
    tasks = [task for player_id in _players_of(devices) for task in begin_deletion(player_id)]
    _make_strangers(devices)
    revocations.forget_notes_of(devices)
    return tasks


def _make_strangers(devices: list[str]) -> None:
    """Also those that the backup never knew, as their browsers may still hold games to upload."""
    models.Device.objects.bulk_create([models.Device(pk=each) for each in devices], ignore_conflicts=True)
    revoke(devices)


def _players_of(devices: list[str]) -> list[int]:
    players = models.Player.objects.filter(devices__in=devices).order_by("pk")
    return list(players.values_list("pk", flat=True).distinct())
