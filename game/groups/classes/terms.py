"""A class's terms, and what its leader can change about them."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game import clock, models
from game.errors import Declined
from game.formats import counted
from game.groups.roster.locks import holding_lead
from game.limits import classes as limits
from game.together.race.store.titles import checked_title


class Term(NamedTuple):
    group: models.Group
    number: int
    given_title: str
    began: int
    ended: int
    """0 for the present one."""

    @property
    def title(self) -> str:
        # Translators: a part of the school year.
        return self.given_title or _("Term %(number)s") % {"number": self.number}

    @property
    def address(self) -> str:
        return reverse("term", args=[self.group.token, self.number])


def terms_of(group: models.Group) -> list[Term]:
    """The present one first."""
    rows = models.Term.objects.filter(group=group).order_by("-number").values_list("number", "title", "began")
    terms, ended = [], 0
    for number, title, began in rows or [(1, "", group.created)]:
        terms.append(Term(group, number, title, began, ended))
        ended = began
    return terms


def term_for_a_room(group: models.Group) -> int:
    """The number of the term that takes one more room."""
    if not group.is_class:
        return 0
    present = terms_of(group)[0]
    if group.played_rooms.filter(term=present.number).count() < limits.ROOMS_IN_A_TERM:
        return present.number
    _begin_after(present, "")
    return present.number + 1


def begin_next(leader: models.Member, number: int, typed_title: str) -> None:
    """`number` is the term to end, so that a form sent twice ends only one."""
    title = checked_title(typed_title)
    with holding_lead(leader):
        present = terms_of(leader.group)[0]
        if present.number != number:
            return
        if present.number >= limits.TERMS:
            raise Declined(counted(limits.TOO_MANY_TERMS, limits.TERMS))
        _begin_after(present, title)


def rename(leader: models.Member, term: Term, typed_title: str) -> None:
    title = checked_title(typed_title)
    with holding_lead(leader):
        models.Term.objects.filter(pk=_row_of(term).pk).update(title=title)


def count_room(leader: models.Member, race_token: str, *, is_counted: bool) -> None:
    with holding_lead(leader):
        leader.group.played_rooms.filter(race__token=race_token).update(is_counted=is_counted)


def _begin_after(term: Term, title: str) -> None:
    _row_of(term)
    _row_of(Term(term.group, term.number + 1, title, max(clock.now(), term.began + 1), 0))


def _row_of(term: Term) -> models.Term:
    defaults = {"title": term.given_title, "began": term.began}
    return models.Term.objects.get_or_create(group=term.group, number=term.number, defaults=defaults)[0]
