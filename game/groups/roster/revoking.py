"""What was taken back outlasts a restore: a place, a name, the lead, an invitation or the whole group."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import DatabaseError, transaction

from game import models
from game.groups.roster import places
from game.groups.roster.naming import give_name, remove_title
from game.models.together import unguessable
from game.name_keys import as_read
from game.players.membership import present_members
from game.store.site import revocations
from game.store.site.revocations import mark_of

LEFT, REMOVED, BACK = "left", "removed", "back"
_PLACE, _MOVE, _LEAD = "place in a group", "moved place", "lead of a group"
_INVITATION, _TABLE, _TITLE = "group invitation", "table of a group", "title of a group"
_NAME, _END = "name in a group", "ended group"
_HIDDEN, _NEWER = "hidden", "newer"

_names_by_mark: ContextVar[dict[str, str]] = ContextVar("names_by_mark")


def note_place(group: models.Group, player_id: int, state: str) -> None:
    revocations.note(_PLACE, player_id, mark_of(group.token), state)


def note_move(place: models.Member, newer: models.Member) -> None:
    """It belongs to neither player, so that it holds even when one of them deletes their data."""
    _note(_MOVE, place.group, _mark(place), _mark(newer, _NEWER))


def note_leader(member: models.Member) -> None:
    _note(_LEAD, member.group, _mark(member))


def note_replaced_invitation(group: models.Group) -> None:
    _note(_INVITATION, group, mark_of(group.invitation))


def note_table(group: models.Group) -> None:
    _note(_TABLE, group, _HIDDEN if group.hides_table else "shown")


def note_name(member: models.Member) -> None:
    """Call it with the new name. A note is kept for good, so it holds only a mark of it."""
    assert member.player_id is not None
    token = member.group.token
    revocations.note(_NAME, member.player_id, mark_of(token), *_name_marks(member.group, member.name))


def note_title(group: models.Group) -> None:
    """The same for a new title."""
    revocations.note_for_site(_TITLE, mark_of(group.token), *_name_marks(group, group.title))


def _name_mark(group: models.Group, name: str) -> str:
    return mark_of(group.token, "is called", as_read(name))


def _spelling_mark(group: models.Group, name: str) -> str:
    return mark_of(group.token, "is spelled", name)


def _name_marks(group: models.Group, name: str) -> tuple[str, str]:
    return _name_mark(group, name), _spelling_mark(group, name)


@contextmanager
def keeping_names() -> Iterator[None]:
    """Around a restore. Only the database that it replaces can tell which name a note's mark stands for."""
    names: dict[str, str] = {}
    with suppress(DatabaseError), transaction.atomic():  # Damage may be the reason for the restore.
        names |= {_spelling_mark(group, group.title): group.title for group in models.Group.objects.all()}
        for table in (models.Member, models.Removal):
            rows = table.objects.exclude(name="").select_related("group")
            names |= {_spelling_mark(each.group, each.name): each.name for each in rows}
    earlier = _names_by_mark.set(names)
    try:
        yield
    finally:
        _names_by_mark.reset(earlier)


def _noted_name(group: models.Group, restored: str, marks: set[str]) -> str:
    """If it is lost, the restored name stays only if it reads the same."""
    known, fallback = _names_by_mark.get({}), restored if _name_mark(group, restored) in marks else ""
    return next((known[mark] for mark in marks if mark in known), fallback)


def note_end(group: models.Group) -> None:
    _note(_END, group)


def _note(kind: str, group: models.Group, *marks: str) -> None:
    revocations.note_for_site(kind, " ".join([mark_of(group.token), *marks]))


def _mark(member: models.Member, role: str = "") -> str:
    """A restore frees later numbers for other people, so the number alone would not do."""
    return mark_of(member.group.token, member.number, member.joined, role)


def _marked(group: models.Group, marks: set[str], role: str = "") -> models.Member | None:
    return next((each for each in group.members.all() if _mark(each, role) in marks), None)


def revoke_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    if kind not in _FOR_PLAYER and kind not in _FOR_SITE:
        return
    tokens = models.Group.objects.values_list("pk", "token")
    for group in models.Group.objects.filter(pk__in=[pk for pk, token in tokens if mark_of(token) in marks]):
        for player_id in player_ids:
            _FOR_PLAYER[kind](group, player_id, marks)
        if kind in _FOR_SITE:
            _FOR_SITE[kind](group, marks)


def _settle_place(group: models.Group, player_id: int, marks: set[str]) -> None:
    member = group.members.filter(player_id=player_id).first()
    removal = group.removals.filter(player_id=player_id).first()
    if LEFT in marks:
        group.removals.filter(player_id=player_id).delete()
        if member:
            places.vacate(member)
    elif BACK in marks:
        if removal and not models.Bar.objects.filter(player_id=player_id).exists():
            places.let_back(removal)
    elif member:
        places.keep_out(member)
    elif removal:
        group.removals.filter(pk=removal.pk).update(is_by_bar=False)
    else:  # They joined after the backup was made, and may still have the invitation.
        group.removals.create(player_id=player_id, member=places.new_place(group))


def _rename(group: models.Group, player_id: int, marks: set[str]) -> None:
    for member in group.members.filter(player_id=player_id):
        if (name := _noted_name(group, member.name, marks)) != member.name:
            give_name(member, name)
    for removal in group.removals.filter(player_id=player_id):
        group.removals.filter(pk=removal.pk).update(name=_noted_name(group, removal.name, marks))


def _move(group: models.Group, marks: set[str]) -> None:
    """If the backup lacks the new device, the place waits among the removed to be moved again."""
    place, newer = _marked(group, marks), _marked(group, marks, _NEWER)
    if place and newer and newer.player_id:
        places.move(place, newer)
    elif place:
        places.keep_out(place)


def _hand_on(group: models.Group, marks: set[str]) -> None:
    if (heir := _marked(group, marks)) and heir.player_id:
        places.make_leader(heir)
    else:
        present_members(group.pk).update(is_leader=False)
        places.find_leader(group)


def _replace_invitation(group: models.Group, marks: set[str]) -> None:
    if mark_of(group.invitation) in marks:
        group.invitation = unguessable()
        group.save(update_fields=["invitation"])


def _set_table(group: models.Group, marks: set[str]) -> None:
    group.hides_table = _HIDDEN in marks
    group.save(update_fields=["hides_table"])


def _retitle(group: models.Group, marks: set[str]) -> None:
    if title := _noted_name(group, group.title, marks):
        group.title = title
        group.save(update_fields=["title"])
    else:
        remove_title(group)


def _end(group: models.Group, marks: set[str]) -> None:
    places.vacate_all(group)
    group.delete()


_FOR_PLAYER = {_PLACE: _settle_place, _NAME: _rename}
_FOR_SITE: dict[str, Callable[[models.Group, set[str]], None]] = {
    _MOVE: _move,
    _LEAD: _hand_on,
    _INVITATION: _replace_invitation,
    _TABLE: _set_table,
    _TITLE: _retitle,
    _END: _end,
}
