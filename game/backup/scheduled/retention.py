"""What a player is told about backups before a deletion."""

from django.utils.translation import gettext, ngettext

from game.backup.scheduled.files import is_own
from game.backup.scheduled.plan import KEPT, live_holder, read_plan
from game.models.backups import BackupFile


def how_long_backups_hold() -> str:
    """It promises a number of days only while every backup is on its way to being replaced."""
    plan, files = read_plan(), list(BackupFile.objects.all())
    is_any_stuck = any(file.is_replaced or not is_own(file, plan) for file in files)
    if plan.is_on and not plan.failure and not is_any_stuck:
        sentence = ngettext(
            "The site’s backups may still hold you for %(count)s day, or longer if backups stop.",
            "The site’s backups may still hold you for %(count)s days, or longer if backups stop.",
            KEPT,
        ) % {"count": KEPT}
    elif files or plan.is_on or plan.is_asked_for or live_holder():
        sentence = gettext("The site’s backups may still hold you until its owner removes them.")
    else:
        sentence = gettext("This site makes no backups by itself.")
    return f"{sentence} {gettext('Its owner may keep other copies.')}"
