"""Setting and lifting a bar. Call each with the player's lock, in a transaction."""

from django.db.models import QuerySet

from game import models
from game.groups.roster.upkeep import reinstate, suspend
from game.live import hub
from game.store.site import revocations
from game.together.daily.attempts import ranking_topic, standing
from game.together.race.store.upkeep import turn_out
from game.together.share.service import share_topic

NOTE, _SET, _LIFTED = "bar", "set", "lifted"
# Older rankings are on nobody's screen.
_ANNOUNCED = 10


def set_bar(player_id: int, mark: str = "") -> None:
    """It can be repeated, for what a merge has brought a barred player."""
    bar, _is_new = models.Bar.objects.get_or_create(
        player_id=player_id, defaults={"mark": mark or models.random_key()}
    )
    entries = models.Attempt.objects.filter(player_id=player_id, posted=True)
    hold_entries(bar, " ".join(str(each) for each in entries.values_list("daily_id", flat=True)))
    _announce(entries)
    entries.update(posted=False)
    suspend(player_id)
    turn_out(player_id)
    for share in models.Share.objects.filter(run__player_id=player_id, watchers__isnull=False).distinct():
        hub.announce_on_commit(share_topic(share))
    revocations.note(NOTE, player_id, NOTE, _SET, bar.mark)


def hold_entries(bar: models.Bar, daily_ids: str) -> None:
    bar.held_entries = " ".join(sorted({*bar.held_entries.split(), *daily_ids.split()}))
    bar.save(update_fields=["held_entries"])


def lift_bar(player_id: int) -> bool:
    """Their entries go back into the rankings, even closed ones. Says whether they were barred."""
    bar = models.Bar.objects.filter(player_id=player_id).first()
    if bar is None:
        return False
    theirs = models.Attempt.objects.filter(player_id=player_id)
    for daily_id in bar.held_entries.split():
        tries = list(theirs.filter(daily_id=int(daily_id), imported=False).select_related("run", "daily"))
        if (first := standing(tries)) and first.may_rank and not any(each.removed for each in tries):
            name = next((each.name for each in tries if each.name), "")
            theirs.filter(daily_id=int(daily_id)).update(name="")
            theirs.filter(pk=first.pk).update(posted=True, name=name)
    _announce(theirs.filter(posted=True))
    models.Bar.objects.filter(player=None, mark=bar.mark).delete()
    bar.delete()
    reinstate(player_id)
    revocations.note(NOTE, player_id, NOTE, _LIFTED)
    return True


def do_again(player_id: int, marks: set[str]) -> None:
    """After a restore."""
    if _SET in marks:
        set_bar(player_id, "".join(marks - {NOTE, _SET}))
    else:
        lift_bar(player_id)


def _announce(entries: QuerySet[models.Attempt]) -> None:
    for entry in entries.select_related("daily").order_by("-daily__day")[:_ANNOUNCED]:
        hub.announce_on_commit(ranking_topic(entry.daily))
