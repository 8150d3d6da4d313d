"""Setting puzzles, and taking a set back."""

from collections.abc import Sequence

from django.db.models import Max

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.formats import counted
from game.groups.assignments.pages import chapter_title
from game.groups.assignments.tries import set_topic
from game.groups.classes.opening import open_room
from game.groups.roster.locks import holding_lead
from game.limits import assignments as limits
from game.live import hub
from game.puzzles.codes import encode_setup
from game.puzzles.journey import journey
from game.puzzles.links import LinkedPuzzle
from game.store.site import revocations
from game.together.race.options import Options
from game.together.race.store.puzzles import stored_puzzles

WEEK_MS = 7 * clock.DAY
DELETED = "set deleted"
# The same puzzles again within this time are the same form, sent twice.
_REPEAT_MS = 10 * clock.MINUTE


def set_for_week(leader: models.Member, puzzles: Sequence[LinkedPuzzle]) -> models.PuzzleSet:
    with holding_lead(leader) as own:
        now = clock.now()
        latest = own.group.puzzle_sets.filter(race=None, created__gt=now - _REPEAT_MS).order_by("pk").last()
        if latest and _holds(latest, puzzles):
            return latest
        return _create(own.group, puzzles, created=now, ends=now + WEEK_MS)


def set_for_room(leader: models.Member, puzzles: Sequence[LinkedPuzzle], caller: Caller) -> models.Race:
    """One round for each puzzle."""
    _check_space(leader.group)
    options = Options(rounds=len(puzzles), title=chapter_title(chapter_of(puzzles)))
    race = open_room(leader, options, caller, stored_puzzles(puzzles))
    with holding_lead(leader) as own:
        if not own.group.puzzle_sets.filter(race=race).exists():
            _create(own.group, puzzles, created=clock.now(), race=race)
    return race


def chapter_of(puzzles: Sequence[LinkedPuzzle]) -> str:
    known = [journey().by_setup.get(puzzle.setup_id) for puzzle in puzzles]
    chapters = {puzzle.chapter if puzzle else "" for puzzle in known}
    return chapters.pop() if len(chapters) == 1 else ""


def _holds(puzzle_set: models.PuzzleSet, puzzles: Sequence[LinkedPuzzle]) -> bool:
    held = puzzle_set.puzzles.order_by("number").values_list("setup_id", flat=True)
    return list(held) == [puzzle.setup_id for puzzle in puzzles]


def _check_space(group: models.Group) -> None:
    if group.puzzle_sets.count() >= limits.SETS_PER_GROUP:
        raise Declined(counted(limits.TOO_MANY_SETS, limits.SETS_PER_GROUP))


def _create(group: models.Group, puzzles: Sequence[LinkedPuzzle], **when: object) -> models.PuzzleSet:
    _check_space(group)
    last = group.puzzle_sets.aggregate(last=Max("number"))["last"] or 0
    made = group.puzzle_sets.create(number=last + 1, chapter=chapter_of(puzzles), size=len(puzzles), **when)
    models.SetPuzzle.objects.bulk_create(
        models.SetPuzzle(
            puzzle_set=made,
            number=number,
            edition_id=puzzle.edition.revision,
            code=encode_setup(*puzzle),
            setup_id=puzzle.setup_id,
        )
        for number, puzzle in enumerate(puzzles, 1)
    )
    return made


def delete(leader: models.Member, puzzle_set: models.PuzzleSet) -> None:
    """A room keeps its rounds and its points."""
    with holding_lead(leader) as own:
        revocations.note_for_site(DELETED, _mark(own.group.token, puzzle_set.number, puzzle_set.created))
        hub.announce_on_commit(set_topic(puzzle_set.pk))
        models.PuzzleSet.objects.filter(pk=puzzle_set.pk).delete()


def delete_again(marks: set[str]) -> None:
    rows = models.PuzzleSet.objects.values_list("pk", "group__token", "number", "created")
    models.PuzzleSet.objects.filter(pk__in=[pk for pk, *known in rows if _mark(*known) in marks]).delete()


def _mark(*known_by: object) -> str:
    return revocations.mark_of(DELETED, *known_by)
