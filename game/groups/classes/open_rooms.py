"""The rooms that wait for a member now."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from game import clock, models
from game.formats import isolated
from game.groups.classes.titles import room_title
from game.players.membership import shown_name
from game.store.news import Action
from game.together.race.options import most_seats
from game.together.race.rules.race import ABANDONED_AFTER_MS

# Whoever called has surely stopped waiting by then.
CALL_LASTS_MS = 30 * clock.MINUTE
# A leader may make a room well before the lesson. Opening it gives it a code again.
_PREPARED_LASTS_MS = 14 * clock.DAY
_UNFINISHED = ("lobby", "countdown", "racing", "between")


@dataclass(frozen=True)
class OpenRoom:
    race: models.Race
    viewer: models.Member
    caller: models.Member | None
    """Outside a class, whoever has been in it longest."""
    has_seat: bool
    is_full: bool

    @property
    def address(self) -> str:
        return reverse("race", args=[self.race.token])

    @property
    def is_own(self) -> bool:
        return self.viewer == self.caller or self.race.host_id == self.viewer.player_id

    @property
    def is_over(self) -> bool:
        """Its time ran out with nobody looking. Opening it stores that."""
        race = self.race
        return bool(race.starts) and race.round >= race.rounds and race.ends <= clock.now()

    @property
    def may_join(self) -> bool:
        race = self.race
        has_round_left = not race.starts or race.round < race.rounds
        return has_round_left and not (self.has_seat or self.is_own or self.is_full or race.locked)

    @property
    def until(self) -> int:
        race = self.race
        if race.phase == "lobby" and not self.viewer.group.is_class:
            return race.created + CALL_LASTS_MS
        is_prepared = race.phase == "lobby" and self.is_own
        last_used = max(race.created, race.ends, race.reopened)
        return last_used + (_PREPARED_LASTS_MS if is_prepared else ABANDONED_AFTER_MS)

    @property
    def title(self) -> str:
        return room_title(self.race)

    @property
    def words(self) -> str:
        if self.is_over:
            return _("This race is over.")
        if self.caller and self.race.phase == "lobby" and not self.is_own:
            return _("%(name)s is calling a race.") % {"name": isolated(shown_name(self.caller))}
        if self.is_full and not self.has_seat and not self.is_own:
            return _("This room is full.")
        return _("Waiting to start") if self.race.phase == "lobby" else _("Racing now")

    @property
    def action(self) -> Action:
        if self.is_over:
            return Action(_("Results"), self.address)
        if self.may_join:
            return Action(_("Join the race"), self.address, {"action": "join"})
        return Action(_("Go to the room"), self.address)

    @property
    def is_primary(self) -> bool:
        return not self.is_over and (self.may_join or self.has_seat or self.is_own)


def open_rooms_for(places: Sequence[models.Member]) -> list[OpenRoom]:
    """Takes one player's places, with their groups. Rooms with their seat come first, then the newest."""
    by_group: dict[int | None, models.Member] = {place.group_id: place for place in places}
    seated = models.Racer.objects.filter(race=OuterRef("pk"), removed=False, player__isnull=False)
    own = models.Racer.objects.filter(race=OuterRef("pk"), member__in=places, player__isnull=False)
    since = clock.now() - _PREPARED_LASTS_MS
    races = list(
        models.Race.objects.filter(group_id__in=by_group, phase__in=_UNFINISHED)
        .filter(Q(created__gt=since) | Q(reopened__gt=since) | Q(ends__gt=since))
        .annotate(
            has_seat=Exists(own.filter(removed=False)),
            was_removed=Exists(own.filter(removed=True)),
            seated=Subquery(
                seated.filter(is_spare=False).values("race").annotate(all=Count("pk")).values("all")
            ),
            caller_id=Subquery(seated.order_by("pk").values("member_id")[:1]),
        )
        .order_by("-has_seat", "-pk")
    )
    called = [race for race in races if not by_group[race.group_id].group.is_class]
    callers = models.Member.objects.in_bulk([race.caller_id for race in called if race.caller_id])
    rooms = (
        OpenRoom(
            race,
            by_group[race.group_id],
            callers.get(race.caller_id),
            race.has_seat,
            is_full=(race.seated or 0) >= min(race.seats, most_seats()),
        )
        for race in races
        if race.has_seat or not race.was_removed
    )
    return [
        room for room in rooms if room.until > clock.now() and (room.viewer.group.is_class or room.caller)
    ]
