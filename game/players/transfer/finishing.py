"""Takes merges and deletions to their end, whoever began them."""

from contextlib import suppress

from game.players.erasing import erase
from game.players.transfer.merging import merge
from game.store.tasks import HeldTask, State, TakenOver, abandoned_tasks, take_over


def finish(task: HeldTask) -> int | None:
    """Returns how many runs were new or longer, if it took a merge to its end."""
    gained = None
    with suppress(TakenOver):
        if task.state == State.MERGING:
            gained = merge(task)
        erase(task)
    return gained


def finish_abandoned(*states: State) -> int:
    tasks = 0
    # One that keeps failing was held last, so it cannot keep the others waiting.
    for task in take_over(abandoned_tasks().filter(state__in=states).order_by("held_until")):
        finish(task)
        tasks += 1
    return tasks
