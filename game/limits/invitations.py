"""How many invitations the owner may keep, and how often one may be guessed at."""

from django.utils.translation import gettext_lazy

from game.limits.allowances import Allowance

INVITATIONS = 100
LABEL_LENGTH = 60

wrong_invitations = Allowance(60, 600)
TOO_MANY_WRONG = gettext_lazy(
    "Too many wrong invitations have come from your network. Try again in a minute."
)
