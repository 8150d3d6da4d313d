"""How the parts of a group add columns to a term's spreadsheet."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game import models


class Column(NamedTuple):
    heading: str
    cells: Mapping[int, int | str]
    """By member id. A member who is missing gets an empty cell."""


Supplier = Callable[[models.Group, int, int], list[Column]]
"""Takes the group, the moment at which the term began, and the first moment that is not part of it."""

suppliers: list[Supplier] = []


def supply(supplier: Supplier) -> Supplier:
    suppliers.append(supplier)
    return supplier
