"""What a game page adds for a run that is a daily attempt, in a race or being watched."""

from typing import Any

from django.urls import reverse

from game import clock, models
from game.together.races import phase_of, racers_of
from game.together.sharing import WATCH


def occasion_of(player_key: str, uuid: str) -> dict[str, Any]:
    run = models.Run.objects.filter(player__key=player_key, uuid=uuid).first()
    if run is None:
        return {}
    occasion: dict[str, Any] = {"isWatched": True} if run.shares.filter(kind=WATCH).exists() else {}
    if run.kind == "daily" and (
        attempt := models.Attempt.objects.filter(run=run).select_related("daily").first()
    ):
        slug, day = [attempt.daily.slug], {"day": str(attempt.daily.day)}
        address, board = reverse("daily", args=slug, query=day), reverse("daily-board", args=slug, query=day)
        occasion |= {"address": address, "result": board}
    elif (
        run.kind == "race"
        and (race := models.Race.objects.filter(racers__run=run).first())
        and phase_of(race, racers_of(race)) == "racing"
    ):
        address = reverse("race", args=[race.token])
        feed = reverse("feed", args=["race", race.token])
        occasion |= {"address": address, "race": {"feed": feed, "left": race.ends - clock.now()}}
    return occasion
