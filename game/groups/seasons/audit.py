"""For `verify`: each result against its log, and each stored month against its results."""

from collections.abc import Iterator

from game import models
from game.groups.seasons.merging import due_climbs
from game.groups.seasons.tallies import added_up
from game.rules.run import Refused
from game.together.daily.attempts import first_result


def audit() -> Iterator[str]:
    for member in models.Member.objects.select_related("group").order_by("pk").iterator():
        results = list(member.daily_results.select_related("run").order_by("day"))
        for result, verdict in zip(results, due_climbs(results), strict=True):
            if result.group_id != member.group_id:
                yield f"{result}: it is in another group than its member"
            if result.is_above_usual != verdict:
                yield f"{result}: is_above_usual is {result.is_above_usual}, but the scores give {verdict}"
            if result.run and (problem := _against_log(result, result.run, member.group.slug)):
                yield f"{result}: {problem}"
    for season in models.Season.objects.order_by("pk").iterator():
        if season.tallies != added_up(season.group_id, season.month, season.through):
            yield f"{season}: its points differ from what its results give"


def _against_log(result: models.DailyResult, run: models.Run, slug: str) -> str:
    if not models.Daily.objects.filter(slug=slug, day=result.day, seed=run.seed, imported=False).exists():
        return "its run is not that day's game"
    try:
        logged = first_result(run)
    except Refused:  # The check of the run itself names the command.
        return ""
    if logged.get("score") != result.score:
        return f"its score is {result.score}, but the log gives {logged.get('score')}"
    return "it counts as a first try with no help, but the log has some" * (
        result.is_clean > logged["is_clean"]
    )
