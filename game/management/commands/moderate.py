import sys
from argparse import ArgumentParser
from datetime import UTC, datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import models
from game.errors import Declined
from game.owner import pages, players, service
from game.owner.address import address_of
from game.players.refused_words import listed_words
from game.store.site.owner_record import by_command
from game.store.site.preparing import require_tables

_LISTED = 200
_PLAYER: dict[str, Any] = {"metavar": "PLAYER", "type": int}
_ACTIONS: dict[str, dict[str, Any]] = {
    "find": {"metavar": "NAME", "help": "list the players with such a name"},
    "remove_name": {"metavar": "NAME", "help": "take this name from everyone who has it, in any spelling"},
    "remove_name_of": _PLAYER | {"help": "take this player's names"},
    "remove_entry": {"metavar": "ENTRY", "type": int, "help": "take this entry off its daily board"},
    "words": {"action": "store_const", "const": "", "help": "list the words that names may not hold"},
    "add_word": {"metavar": "WORD", "help": "refuse this word, and remove the names that hold it"},
    "remove_word": {"metavar": "WORD", "help": "allow this word again"},
    "bar": _PLAYER | {"help": "let this player only play alone"},
    "lift_bar": _PLAYER | {"help": "let this player play with others again"},
    "delete": _PLAYER | {"help": "delete this player and all that they have"},
    "join": _PLAYER | {"nargs": 2, "help": "make the second player one with the first"},
    "link_for": _PLAYER | {"help": "print a one-time link that makes a new device this player's"},
    "record": {"action": "store_const", "const": "", "help": "list what the owner has done"},
}


class Command(BaseCommand):
    help = "Lists players, names and daily entries, or acts on one. Open pages follow within seconds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_mutually_exclusive_group()
        for name, settings in _ACTIONS.items():
            actions.add_argument(f"--{name.replace('_', '-')}", **settings)
        parser.add_argument("--yes", action="store_true", help="do not ask before --delete or --join")

    def handle(self, *args: Any, yes: bool, **options: Any) -> None:
        require_tables()
        self._is_sure = yes
        chosen = next((name for name in _ACTIONS if options[name] is not None), None)
        try:
            with by_command():
                if chosen:
                    getattr(self, f"_{chosen}")(options[chosen])
                else:
                    self._list()
        except Declined as declined:
            raise CommandError(str(declined)) from None

    def _find(self, name: str) -> None:
        found = players.people(players.find(name)[:_LISTED])
        self.stdout.write("\n".join(map(_described, found)) or "Nobody has such a name.")

    def _remove_name(self, name: str) -> None:
        self._report(service.remove_name(name), "name")

    def _remove_name_of(self, number: int) -> None:
        self._report(service.remove_names_of(number), "name")

    def _remove_entry(self, number: int) -> None:
        self._report(service.remove_entry(number), "entry")

    def _report(self, count: int, kind: str) -> None:
        if not count:
            raise CommandError(f"There is no such {kind}. Run `blockfit moderate` alone to list them.")
        self.stdout.write(f"Removed the {kind}.")

    def _words(self, _nothing: str) -> None:
        self.stdout.write("\n".join(sorted(listed_words())) or "No word is refused.")

    def _add_word(self, word: str) -> None:
        self.stdout.write(f"Names may not hold that word. Players who lost one: {service.add_word(word)}.")

    def _remove_word(self, word: str) -> None:
        if not service.remove_word(word):
            raise CommandError("That word is not on the list. Run `blockfit moderate --words` to see it.")
        self.stdout.write("Names may hold that word again.")

    def _bar(self, number: int) -> None:
        service.bar(number)
        self.stdout.write(f"Player {number} is barred.")

    def _lift_bar(self, number: int) -> None:
        service.lift_bar(number)
        self.stdout.write(f"Player {number} is not barred.")

    def _delete(self, number: int) -> None:
        self._ask("Delete this player?", [number])
        service.delete(number)
        self.stdout.write(f"Deleted player {number}.")

    def _join(self, numbers: list[int]) -> None:
        self._ask("Make these two one player?", numbers)
        service.join(*numbers)
        self.stdout.write(f"Both are now player {numbers[0]}.")

    def _ask(self, question: str, numbers: list[int]) -> None:
        for person in players.people([service.player_numbered(number).pk for number in numbers]):
            self.stdout.write(_described(person))
        if self._is_sure:
            return
        if not sys.stdin.isatty():
            raise CommandError("This cannot be undone. Add --yes to go ahead. Nothing was changed.")
        if input(f"{question} This cannot be undone. [y/N] ").strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was changed.")

    def _link_for(self, number: int) -> None:
        self.stdout.write(address_of("link", service.link_for(number)))

    def _record(self, _nothing: str) -> None:
        for action, words, detail, person in pages.recorded(list(pages.actions())):
            about = f"player {person.number}" if person else ""
            source = "by a command" if action.is_by_command else "on the page"
            self.stdout.write("  ".join(filter(None, [_time(action.at), str(words), detail, about, source])))

    def _list(self) -> None:
        self.stdout.write("Names that fill in players' forms, newest player first:")
        for player in models.Player.objects.exclude(name="").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {player.pk}: {player.name!r}")
        self.stdout.write("Names in rooms, newest first:")
        for racer in models.Racer.objects.exclude(name="").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {racer.player_id} in room {racer.race_id}: {racer.name!r}")
        self.stdout.write("Names on links, newest first:")
        for share in models.Share.objects.exclude(name="").select_related("run").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {share.run.player_id} on a {share.kind} link: {share.name!r}")
        self.stdout.write("Daily entries, newest first:")
        entries = models.Attempt.objects.filter(posted=True).select_related("daily")
        for entry in entries.order_by("-id")[:_LISTED]:
            self.stdout.write(
                f"  entry {entry.pk}: {entry.daily}, {entry.score:,} points, {entry.name!r}"
                f" (player {entry.player_id})"
            )


def _described(person: players.Person) -> str:
    names = ", ".join(map(repr, person.names)) or "no name"
    facts = f"games: {person.games:,}; last visit: {_time(person.last_visit)}"
    return f"player {person.number}: {names}; {facts}{'; barred' * person.is_barred}"


def _time(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment // 1000, UTC):%Y-%m-%d %H:%M} UTC"
