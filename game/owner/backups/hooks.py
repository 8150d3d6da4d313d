from collections.abc import Iterator

from django.utils.translation import gettext, gettext_lazy

from game.backup.scheduled.audit import faults_in_list
from game.formats import Words
from game.owner.backups import pages, service
from game.store.kinds import Feature, OwnerSection

_ACTIONS = {
    service.ASKED: gettext_lazy("Asked for a backup"),
    service.DOWNLOADED: gettext_lazy("Downloaded a backup"),
    service.MOVED: gettext_lazy("Chose a folder for backups"),
    service.TURNED_OFF: gettext_lazy("Turned backups off"),
    service.TURNED_ON: gettext_lazy("Turned backups on"),
}


class Backups(Feature):
    urls = "game.owner.backups.urls"
    owner_actions = _ACTIONS

    def owner_sections(self) -> list[OwnerSection]:
        return [OwnerSection("backups", gettext("Backups"), "backups/section.html", pages.status())]

    def setup_problems(self) -> list[Words]:
        return [problem] if (problem := pages.status().problem) else []

    def audit(self) -> Iterator[str]:
        return faults_in_list()
