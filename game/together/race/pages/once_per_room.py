"""Work that is the same for everyone in a room is done once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.utils.translation import get_language

from game.together.race.store.room import Room

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def once_per_room(
    work: Callable[Concatenate[Room, Arguments], Result],
) -> Callable[Concatenate[Room, Arguments], Result]:
    """Keeps the result with that reading of the room, by language and arguments. Nobody may change it."""

    @wraps(work)
    def remembered(room: Room, /, *args: Arguments.args, **named: Arguments.kwargs) -> Result:
        results: dict[Any, Result] = vars(room).setdefault("_shared", {})
        key = (work, get_language(), args, *named.items())
        if key not in results:
            results[key] = work(room, *args, **named)
        return results[key]

    return remembered
