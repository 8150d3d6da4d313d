"""Set puzzles in a term's spreadsheet. A set belongs to the term in which it was made."""

from collections import Counter
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from game import models
from game.groups.assignments.pages import chapter_title
from game.groups.assignments.results import results_in
from game.groups.classes.columns import Column


def columns(group: models.Group, began: int, ended: int) -> list[Column]:
    """Rooms' sets are in the totals, and have their points in the rooms' own columns."""
    sets = group.puzzle_sets.filter(created__gte=began, created__lt=ended).order_by("number")
    members = list(group.members.values_list("pk", flat=True))
    solved: Counter[int] = Counter()
    assisted: Counter[int] = Counter()
    weeks = []
    for puzzle_set in sets:
        results = [(member, result) for (member, _number), result in results_in(puzzle_set).items()]
        own = Counter(member for member, result in results if result.is_solved)
        solved += own
        assisted.update(member for member, result in results if result.mark == "assisted")
        if puzzle_set.race_id is None:
            day = datetime.fromtimestamp(puzzle_set.created // 1000, timezone.get_current_timezone()).date()
            weeks.append((f"{chapter_title(puzzle_set.chapter)} ({puzzle_set.size}) · {day}", own))
    totals = [(_("Puzzles solved"), solved), (_("Solved with hints or undo"), assisted)] if sets else []
    return [Column(heading, {pk: counts[pk] for pk in members}) for heading, counts in totals + weeks]
