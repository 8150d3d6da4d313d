"""A room stores its phase and the moves that counted, and a racer the label that they were shown under."""

import hashlib
import unicodedata
from typing import Any

from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce

from game import clock

_BLANKS = {*"\u115f\u1160\u2800\u3164\uffa0\u034f", *map(chr, range(0xFE00, 0xFE10))}


def _name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(mark for mark in folded if unicodedata.category(mark)[0] in "LNS")
    return hashlib.sha256((letters or folded).encode()).hexdigest()[:16]


def _as_read(name: str, number: int = 0, namesakes: int = 0) -> str:
    label = (name or f"Player {number}") + (f" ({namesakes + 1})" if namesakes else "")
    folded = unicodedata.normalize("NFKC", label).casefold()
    return "".join(
        mark for mark in folded if unicodedata.category(mark) not in ("Zs", "Cf") and mark not in _BLANKS
    )


def _store_labels(race: Any, racers: list[Any]) -> None:
    for number, racer in enumerate(racers, start=1):
        racer.number = number
    race.last_number = len(racers)
    named = [racer for racer in racers if racer.player_id]
    taken = {_as_read("A player who left")} | {
        _as_read(racer.name, racer.number, racer.namesakes)
        for racer in named
        if racer.has_fixed_name and not racer.removed
    }
    for racer in sorted(named, key=lambda racer: racer.removed):
        if not racer.has_fixed_name:
            name = racer.player.name
            racer.name, racer.namesakes = "" if _name_key(name) in race.replaced_names.split() else name, 0
            while (label := _as_read(racer.name, racer.number, racer.namesakes)) in taken:
                racer.namesakes += 1
            taken.add(label)


def _phase(race: Any, racers: list[Any], now: int) -> str:
    if not race.starts:
        return "finished" if race.cancelled else "lobby"
    playing = [racer for racer in racers if not racer.removed and racer.first_round <= race.round]
    if now < race.starts and not any(racer.run_id for racer in racers):
        return "countdown"
    if now < race.ends and not all(racer.over for racer in playing):
        return "racing"
    return "between" if race.round < race.rounds else "finished"


def store_facts(apps: Any, schema_editor: Any) -> None:
    races, racers, past_rounds, commands = (
        apps.get_model("game", name).objects.using(schema_editor.connection.alias)
        for name in ("Race", "Racer", "PastRound", "Command")
    )

    def counted(ends: int | OuterRef) -> Coalesce:
        """A race's log has only placements, so the last one in time gives their number."""
        in_time = commands.filter(run_id=OuterRef("run_id"), at__lt=ends).order_by("-seq")
        return Coalesce(Subquery(in_time.values("seq")[:1]), 0)

    past_rounds.update(placements=counted(OuterRef("ends")))
    rematches = set(races.values_list("rematch_id", flat=True))
    for race_id in list(races.values_list("pk", flat=True)):
        race, own = races.get(pk=race_id), racers.filter(race_id=race_id)
        own.update(placements=counted(race.ends))
        seated = list(own.select_related("player").order_by("pk"))
        _store_labels(race, seated)
        racers.bulk_update(seated, ["name", "number", "namesakes"])
        # A move after the end shows that the end came, whatever this clock says.
        last_move = commands.filter(run_id__in=own.values("run_id")).aggregate(at=Max("at"))["at"] or 0
        races.filter(pk=race_id).update(
            phase=_phase(race, seated, max(clock.now(), last_move)),
            last_number=race.last_number,
            is_rematch=race_id in rematches,
        )
