"""Takes merges and deletions to their end, whoever began them."""

from contextlib import suppress

from game.players.erasing import erase
from game.players.transfer.merging import merge
from game.store.tasks import HeldTask, State, TakenOver, abandoned_tasks, take_over


def finish(task: HeldTask) -> int:
    """Returns how many runs it merged that were new or longer."""
    gained = 0
    with suppress(TakenOver):
        if task.state == State.MERGING:
            gained = merge(task)
        erase(task)
    return gained


def finish_abandoned(*states: State) -> int:
    tasks = 0
    for task in take_over(abandoned_tasks().filter(state__in=states)):
        finish(task)
        tasks += 1
    return tasks
