"""Making, using and withdrawing the owner's invitations."""

import re
import unicodedata

from django.db.models import F, QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, Gone, OverLimit
from game.formats import counted, plural_lazy
from game.limits import invitations as limits
from game.players.admission import admit
from game.players.devices import holding_own_player
from game.store.database.steps import in_order
from game.store.site import revocations, shown_codes
from game.store.site.owner_record import record

MADE, WITHDRAWN = "invited", "withdrawn"

# No vowels, so that no words spell a code, and no letters that look like others.
_MARKS = "23456789bcdfghjkmnpqrstvwxz"
_LENGTH = 12


def all_invitations() -> QuerySet[models.Invitation]:
    return models.Invitation.objects.order_by("-pk")


def numbered(number: int) -> models.Invitation | None:
    return models.Invitation.objects.filter(pk=number).first()


def create(typed_label: str) -> models.Invitation:
    """Raises Declined."""
    label = _checked_label(typed_label)
    with in_order():
        if models.Invitation.objects.count() >= limits.INVITATIONS:
            advice = plural_lazy(
                "A site can have %(count)s invitation. Turn one off first.",
                "A site can have %(count)s invitations. Turn one off first.",
            )
            raise Declined(counted(advice, limits.INVITATIONS))
        record(MADE, label)
        return models.Invitation.objects.create(code=get_random_string(_LENGTH, _MARKS), label=label)


def withdraw(number: int) -> bool:
    """Those who have used it stay. Says whether there was one."""
    with in_order():
        invitation = models.Invitation.objects.select_for_update().filter(pk=number).first()
        if invitation:
            revocations.note_for_site(WITHDRAWN, revocations.mark_of(invitation.code))
            record(WITHDRAWN, invitation.label)
            invitation.delete()
    return invitation is not None


def withdraw_again(marks: set[str]) -> None:
    for invitation in all_invitations():
        if revocations.mark_of(invitation.code) in marks:
            invitation.delete()


def code_of(invitation: models.Invitation) -> str:
    return shown_codes.code_from(invitation.code, _MARKS, _LENGTH)


def code_typed(typed: str) -> str:
    return code_in(typed, _MARKS, _LENGTH, "invitation")


def is_code(text: str) -> bool:
    return re.fullmatch(f"[{_MARKS}]{{{_LENGTH}}}", text) is not None


def find(code: str, address: str) -> models.Invitation:
    """Raises Declined. Beyond the allowance a right code is refused too, or guessing could go on."""
    if not limits.wrong_invitations.take(address):
        raise OverLimit(limits.TOO_MANY_WRONG)
    seed = shown_codes.seed_of(code) if is_code(code) else None
    invitation = models.Invitation.objects.filter(code=seed).first() if seed else None
    if invitation is None:
        raise _no_good()
    limits.wrong_invitations.refund(address)  # A whole class may be coming from one address.
    return invitation


def accept(code: str, caller: Caller) -> None:
    """Raises Declined."""
    invitation = find(code, caller.address)
    with holding_own_player(caller) as player:
        row = models.Invitation.objects.filter(pk=invitation.pk)
        if admit(player.id) and not row.update(uses=F("uses") + 1):
            raise _no_good()


def _no_good() -> Declined:
    return Gone(_("This invitation is mistyped, or has been turned off. Ask for a new one."))


def _checked_label(typed: str) -> str:
    shown = (mark for mark in " ".join(typed.split()) if unicodedata.category(mark) not in ("Cc", "Cs"))
    label = "".join(shown).strip()
    if not 0 < len(label) <= limits.LABEL_LENGTH:
        advice = plural_lazy(
            "Say who it is for, in up to %(count)s character.",
            "Say who it is for, in up to %(count)s characters.",
        )
        raise Declined(counted(advice, limits.LABEL_LENGTH))
    return label
