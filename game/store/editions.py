"""Seeds edition files into immutable rows, and finds them again."""

import logging
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction
from msgspec.structs import replace

from game import clock, models
from game.rules.edition import Edition, EditionSpec
from game.rules.edition_file import LARGEST_BOARD, EditionError, parse_edition, unknown_keys
from game.store.database import sql

logger = logging.getLogger(__name__)

DEFAULT_EDITION = "classic"
_LISTED_FIRST = (DEFAULT_EDITION, "burst", "boxes", "streak", "grand")


def seed_editions(folders: Iterable[Path]) -> None:
    """Offers the editions in these folders and retires all others. A later folder overrides an earlier."""
    read = [edition for folder in folders for edition in _read_folder(folder).values()]
    found = {edition.id: edition for edition in read}
    if not found:
        raise CommandError("No edition file is valid, not even a built-in one. Install Block Fit again.")
    with transaction.atomic():
        for edition in read:  # Even one that is overridden, as puzzles are played on the built-in pieces.
            store_edition(edition)
        models.Edition.objects.filter(revision__in=[each.revision for each in read]).update(imported=0)
        revisions = [edition.revision for edition in found.values()]
        models.Edition.objects.exclude(revision__in=revisions).update(offered=False)
        models.Edition.objects.filter(revision__in=revisions).update(offered=True)


def store_edition(edition: Edition, *, imported: bool = False) -> None:
    row = models.Edition(revision=edition.revision, spec=msgspec.to_builtins(edition.rules))
    row.imported = clock.now() if imported else 0
    row.slug = right_slug(row)
    models.Edition.objects.bulk_create([row], ignore_conflicts=True)


def right_slug(row: models.Edition) -> str:
    """Rules from a player's file cannot share the id, and so the records, of one of the host's editions."""
    claimed: str = row.spec["id"]
    is_taken = row.imported and models.Edition.objects.filter(slug=claimed, imported=0).exists()
    return f"{claimed[:15]}-{row.revision}" if is_taken else claimed


@lru_cache(maxsize=64)  # The largest legal edition takes under 1 MB.
def edition_at(revision: str) -> Edition:
    """Raises `models.Edition.DoesNotExist`, which is not cached."""
    row = models.Edition.objects.get(revision=revision)
    edition = Edition(trimmed(msgspec.convert(row.spec, EditionSpec)))
    edition.revision, edition.id = revision, row.slug
    return edition


@lru_cache(maxsize=10_000)
def slug_at(revision: str) -> str:
    return models.Edition.objects.values_list("slug", flat=True).get(revision=revision)


def trimmed(rules: EditionSpec) -> EditionSpec:
    """Without the bonuses for more lines than any board has. Nothing else in an edition is unbounded."""
    boxes = (rules.size // rules.boxes) ** 2 if rules.boxes else 0
    return replace(rules, line_bonus=rules.line_bonus[: 2 * LARGEST_BOARD + boxes])


def offered_editions() -> list[Edition]:
    rows = sql.fetch("SELECT revision FROM game_edition WHERE offered")
    return sorted(
        (edition_at(revision) for (revision,) in rows), key=lambda edition: listing_order(edition.id)
    )


def listing_order(slug: str) -> tuple[int, str]:
    return (_LISTED_FIRST.index(slug) if slug in _LISTED_FIRST else len(_LISTED_FIRST), slug)


def find_edition(slug: str | None, revision: str | None = None) -> Edition | None:
    """That revision, retired or not; without one, the revision on offer."""
    if not f"{slug}{revision}".isprintable():  # PostgreSQL cannot so much as compare a NUL.
        return None
    # Not straight from the cache, which may remember an imported edition that has since been pruned.
    where, wanted = ("offered AND slug", slug or "") if revision is None else ("revision", revision)
    found = sql.value(f"SELECT revision FROM game_edition WHERE {where}=%s ORDER BY revision", [wanted])
    edition = edition_at(found) if found else None
    return edition if edition and slug in (None, edition.id, edition.rules.id) else None


def built_in_edition(slug: str) -> Edition | None:
    """As it ships, whether or not a host's own file has replaced it."""
    return _read_folder(settings.EDITION_FOLDERS[0]).get(slug)


@cache
def puzzle_edition(slug: str) -> Edition | None:
    """Puzzles and stages were tried on the built-in pieces, and keep them when a host replaces an edition."""
    return built_in_edition(slug) or find_edition(slug)


def faults_in(folders: Iterable[Path]) -> list[str]:
    """What a start would now say about their files."""
    faults: list[str] = []
    for folder in folders:
        _read_folder(folder, lambda level, fault: faults.append(fault))
    return faults


def _read_folder(folder: Path, report: Callable[[int, str], None] = logger.log) -> dict[str, Edition]:
    found: dict[str, Edition] = {}
    for path in sorted(folder.glob("*")):
        if not path.name.lower().endswith(".toml"):
            if not path.name.startswith(".") and path.suffix != ".md":
                report(logging.WARNING, f"{path} was ignored: only files whose names end in .toml are read.")
            continue
        try:
            edition = parse_edition(content := path.read_bytes())
            if edition.id in found:
                raise EditionError(f"another file there already has the id {edition.id!r}")
            found[edition.id] = edition
            for key in unknown_keys(content):
                fault = f"The edition file {path} has an unknown key, which was ignored: {key}"
                report(logging.WARNING, fault)
        except (EditionError, OSError) as error:
            report(logging.ERROR, f"The edition file {path} was skipped: {error}")
    return found
