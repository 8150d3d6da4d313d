"""A racer's own place, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from game.pages.template_tags import figure
from game.store.players import PlayerRef
from game.together.race.room import Entrant, Room


def own_place(room: Room, viewer: PlayerRef | None) -> dict[str, str | bool] | None:
    """Once their part in the round is over."""
    own = room.entrant_for(viewer)
    if own and (room.phase == "finished" or own.over):
        return place_words(room.playing, own, is_final=room.phase == "finished")
    return None


def place_words(racers: list[Entrant], own: Entrant, *, is_final: bool) -> dict[str, str | bool]:
    """The ending's parts, as the browser's `RacePlace`."""
    others = [racer.score for racer in racers if racer != own]
    place, gap = sum(score > own.score for score in others) + 1, max(others, default=0) - own.score
    values = {"place": _ordinal(place), "racers": len(racers), "gap": figure(abs(gap))}
    if is_final:
        headline = (
            _("You came joint %(place)s of %(racers)s")
            if own.score in others
            else _("You came %(place)s of %(racers)s")
        )
    else:
        headline = (
            _("Joint %(place)s of %(racers)s so far")
            if own.score in others
            else _("%(place)s of %(racers)s so far")
        )
    sentences = []
    if gap > 0:
        sentences += [
            ngettext("%(gap)s point behind first place.", "%(gap)s points behind first place.", gap)
        ]
    elif gap < 0:
        sentences += [ngettext("%(gap)s point ahead.", "%(gap)s points ahead.", -gap)]
    if not is_final:
        values["count"] = playing = sum(not racer.over for racer in racers)
        sentences += [
            ngettext("%(count)s racer is still playing.", "%(count)s racers are still playing.", playing)
        ]
    return {
        "headline": headline % values,
        "detail": " ".join(sentence % values for sentence in sentences),
        "isWin": is_final and place == 1,
    }


def _ordinal(number: int) -> str:
    """Django's own `ordinal` is markup in some languages."""
    forms = {
        1: pgettext("ordinal, as 1st or 21st", "%(number)sst"),
        2: pgettext("ordinal, as 2nd or 22nd", "%(number)snd"),
        3: pgettext("ordinal, as 3rd or 23rd", "%(number)srd"),
    }
    usual = pgettext("ordinal, as 4th or 11th", "%(number)sth")
    return (usual if 11 <= number % 100 <= 13 else forms.get(number % 10, usual)) % {"number": number}
