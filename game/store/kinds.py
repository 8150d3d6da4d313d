"""The register of features, some of which are kinds of run. `game/apps.py` fills it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Exists, QuerySet
from django.urls import reverse

from game import models
from game.caller import Caller
from game.formats import Words
from game.rules.run import Run
from game.store.log import LoggedCommand
from game.store.news import Action, NewsItem, NewsReader, Record
from game.store.players import PlayerRef
from game.store.tasks import HeldTask


class Link(NamedTuple):
    words: Words
    address: str


class Section(NamedTuple):
    """A link in every page's navigation."""

    title: Words
    icon: str
    routes: tuple[str, ...]
    """The routes that belong to it, by name. Its link leads to the first."""
    args: tuple[str, ...] = ()
    is_panel: bool = False
    status_route: str = ""
    """Where the game page asks what to show on its link."""

    @property
    def address(self) -> str:
        return reverse(self.routes[0], args=self.args)

    @property
    def status_address(self) -> str:
        return reverse(self.status_route, args=self.args) if self.status_route else ""


class StandIn(NamedTuple):
    """A page of the offline copy, which opens in place of others when the server cannot be reached."""

    paths: str
    """A regular expression for those others, below the site's path."""
    route: str = "offline-game"
    args: tuple[object, ...] = ()
    waits: bool = False
    """Whether even a slow server is waited for."""


class SetPuzzle(NamedTuple):
    """What others have asked a player to solve, for the top of Puzzles."""

    title: str
    text: str
    address: str
    has_begun: bool


class PageScript(NamedTuple):
    """A module that only some players' pages load."""

    name: str
    """In the static folder."""
    address: str
    """For its `data-fetches`."""


class OwnerSection(NamedTuple):
    """A card on the owner's page."""

    name: str
    """Its `id`, for links to it."""
    title: Words
    template: str
    """What stands under the title. It gets `shown`."""
    shown: Any = None


class Claim(NamedTuple):
    """What a run of a kind is, before it exists."""

    kind: str
    revision: str
    seed: int
    on_created: Callable[[Caller, int, int], object]
    """Takes the row ids of the player and the run, in the transaction that creates it."""


class PuzzleRun(NamedTuple):
    id: int
    player_id: int
    kind: str
    setup_id: str
    is_in_group: bool


class Feature:
    """Every hook does nothing until a subclass gives it a body. Backups cover all tables by themselves."""

    urls = ""
    """The module with its `urlpatterns`, and any `websocket_urlpatterns`."""
    feeds: Sequence[Any] = ()
    """Its live pages, each a `Feed`."""
    sections: Sequence[Section] = ()
    open_routes: Sequence[str] = ()
    """Under BLOCKFIT_ACCESS=invite, only these routes reach their views for a stranger. By name."""
    stand_ins: Sequence[StandIn] = ()
    offline_panels: Sequence[str] = ()
    """The routes of its panels that the offline copy keeps. They are asked for with `offline=1`."""
    online_panels: Sequence[str] = ()
    """The routes of those that need the server, and say so with no network."""
    needs_together = False
    """BLOCKFIT_TOGETHER=off leaves out all of the above and `page_extras`. Its data is still looked after."""

    owner_actions: Mapping[str, Words] = {}
    """How the owner's record words each kind that the feature gives to `owner_record.record`."""

    @property
    def is_offered(self) -> bool:
        return settings.TOGETHER or not self.needs_together

    def address_for_code(self, typed: str, caller: Caller) -> str:
        """Where a code that a stranger typed leads, if it has the form of its own. It may raise Declined."""
        return ""

    def export(self, player_id: int) -> dict[str, Any]:
        """Its keys in the `together` part of an export file."""
        return {}

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """Gives what it accepts of a file to the task's player, whom `merge` then joins to the real one.

        That player has the file's runs by now, except those that add nothing to the real one's.
        It raises Declined or msgspec.ValidationError to refuse the file.
        """

    def merge(self, task: HeldTask, target_id: int) -> None:
        """The runs of the task's player have moved, and what stays behind is deleted.

        It writes in the task's steps, and after a crash it is called again.
        """

    def note_ending(self, run_id: int, run: Run, at: int) -> None:
        """Called by the writer for each ending on a deal, in the transaction that logs it."""

    def note_late_help(self, player_id: int, seed: int, at: int) -> None:
        """The writer has logged what may be help on a finished deal. See `dated_help.py`."""

    def note_puzzle_command(self, puzzle: PuzzleRun, command: LoggedCommand, run: Run) -> None:
        """Called by the writer for each command of a run on a setup, before its kind hears of it."""

    def note_rescue(self, source_id: int, run_id: int) -> None:
        """Moves that lost a conflict go on in this new run, which is as much a try as its source."""

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        """A merge is keeping one of two copies of some runs. It takes their row ids."""

    def note_deletion(self, player_id: int) -> None:
        """Called in the short transaction that begins a deletion. Cascades remove the rows later."""

    def erase(self, task: HeldTask) -> None:
        """For rows that need more than a cascade, when the task's player goes. It writes in steps."""

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        """A restore has undone something that was noted with `revocations.note`, by any feature.

        The players are one person's, as the backup may be from before they were merged.
        There are none for `note_for_site`.
        """

    def active_players(self, since: int) -> list[Exists]:
        """Conditions on `OuterRef("pk")` for activity besides moves, which spares a player from pruning."""
        return []

    def players_with_results(self) -> list[Exists]:
        """Conditions on `OuterRef("pk")` under which pruning treats a player as one who has moved."""
        return []

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        """Rows for pruning to delete, by the name that `blockfit prune` reports."""
        return {}

    def expire(self) -> None:
        """For pruning to clear what has run out in rows that stay. It writes in steps."""

    def audit(self) -> Iterator[str]:
        """For `verify`: what is wrong in its data that belongs to no player."""
        return iter(())

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, Words]:
        """A word for each of one player's listed runs that it has something to say about, by row id."""
        return {}

    def run_links(self, runs: Sequence[models.Run]) -> Mapping[int, Link]:
        """Where History leads from each of one player's listed runs, by row id."""
        return {}

    def history_links(self, player: PlayerRef) -> list[Link]:
        """Its own lists of the player's past, for the top of History."""
        return []

    def puzzle_set_for(self, player: PlayerRef) -> SetPuzzle | None:
        return None

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        """What the game page is told about this run, under `extras`."""
        return {}

    def page_data(self, run: models.Run) -> dict[str, Any]:
        """Keys of its own for the game page's `boot`."""
        return {}

    def page_scripts(self, token_hash: str) -> list[PageScript]:
        """Asked for every page with the navigation, so it may take one small query."""
        return []

    def news(self, reader: NewsReader) -> list[NewsItem]:
        """For Friends and its badge. It takes a few queries, however many groups and members there are."""
        return []

    def records_between(self, viewer: models.Member, other: models.Member) -> list[Record]:
        """For a member's page, which does not ask if the group's table is hidden from the viewer."""
        return []

    def member_actions(self, viewer: models.Member, other: models.Member) -> list[Action]:
        """For a member's page. The two are in one group, and may be the same."""
        return []

    def owner_sections(self) -> list[OwnerSection]:
        return []

    def setup_problems(self) -> list[Words]:
        """What the site's owner should mend now, each with how."""
        return []


class ResultCheck:
    """Holds what a kind has stored about one run against a replay of its log, for `verify`."""

    def follow(self, command: LoggedCommand, run: Run) -> None:
        """Called after each command."""

    def differences(self) -> Iterator[str]:
        return iter(())


class ListedScoreCheck(ResultCheck):
    """A subclass's `follow` sets `score` to what the log gives."""

    def __init__(self, listed: int) -> None:
        self._listed, self.score = listed, 0

    def differences(self) -> Iterator[str]:
        if self._listed != self.score:
            yield f"its listed score is {self._listed}, but the log gives {self.score}"


class RunKind(Feature):
    """Runs that only the server creates, and that alone can rank. As it stands, an ordinary run."""

    name = ""
    """The value of `Run.kind`."""
    title: Words = ""
    may_restart = True
    may_resume_locally = True
    """Whether a browser may go back to such a run without asking `is_resumed`."""
    has_free_help = True
    """False if an undo or a hint keeps the run out of a ranking."""
    is_against_clock = False
    """Whether a command has the time at which it arrives, whatever age its sender gives it."""

    def claim(self, uuid: str, /) -> Claim | None:
        """Asked by the writer about each id that a player lacks. A page may have offered it as this kind."""
        return None

    def note_placement(self, run_id: int, command: LoggedCommand, run: Run) -> None:
        """Called by the writer, in the transaction that logs the placement."""

    def is_resumed(self, run: models.Run) -> bool:
        """Whether `/` goes back to this run, if it is the player's latest."""
        return True

    def check_result(self, run_id: int) -> ResultCheck:
        return ResultCheck()


features: list[Feature] = []
_kinds: dict[str, RunKind] = {}
_ORDINARY = RunKind()


def register(feature: Feature) -> None:
    features.append(feature)
    if isinstance(feature, RunKind):
        _kinds[feature.name] = feature


def offered_features() -> list[Feature]:
    return [feature for feature in features if feature.is_offered]


def claim_for(uuid: str) -> Claim | None:
    return next(filter(None, (kind.claim(uuid) for kind in _kinds.values())), None)


def kind_named(name: str) -> RunKind:
    return _kinds.get(name, _ORDINARY)
