"""Each habit's name, and what to do about it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.formats import Words
from game.skill.habits.reports import Habit


class Wording(NamedTuple):
    name: Words
    advice: Words


HABITS: dict[Habit, Wording] = {
    "holes": Wording(_("Walling in holes"), _("Leave every empty square a way in.")),
    "room": Wording(_("No room for big pieces"), _("Keep a space free for the biggest piece.")),
    "lines": Wording(_("Missing lines"), _("Look for lines that your pieces can finish.")),
    "scatter": Wording(_("Scattering pieces"), _("Tuck each piece against a wall or other blocks.")),
    "combo": Wording(_("Letting combos end"), _("Clear a line before your combo ends.")),
    "haste": Wording(_("Moving too soon"), _("Find a spot for every piece before you place one.")),
}
