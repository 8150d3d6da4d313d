"""Imports an export file, all or nothing: its runs are staged out of sight, and then merged."""

import threading
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import attrgetter
from typing import IO, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.formats import isolated
from game.limits import allowances
from game.limits.transfers import transfer_turn
from game.players.devices import holding_own_player, refuse_if_revoked
from game.players.transfer.export_file import Settings
from game.players.transfer.finishing import finish
from game.players.transfer.merging import begin_merge, check_room
from game.players.transfer.problems import InvalidExport, faulty_edition, faulty_match, faulty_setup
from game.players.transfer.reader import ExportInFile, RunInFile, read_export
from game.players.transfer.staging import Stager, as_logged
from game.rules.edition import Edition
from game.rules.edition_file import EditionError, edition_from
from game.rules.fair_deal import tally
from game.rules.match import FaultyMatch
from game.rules.setup import FaultySetup, setup_from
from game.store import kinds, log, storage
from game.store.database.steps import in_groups
from game.store.editions import find_edition, store_edition, trimmed
from game.store.endless_start import endless_start
from game.store.matches import match_columns
from game.store.players import find_player
from game.store.scratch import ScratchFile
from game.store.setups import stored_setup
from game.store.summaries import Summary, read_summaries
from game.store.tasks import HeldTask, TakenOver, begin_staging

# Where each part of the work ends, in per cent of the whole.
_STEPS_PER_COMMAND = 500
_READ, _STAGED = 10, 95
_deal_of = attrgetter("revision", "mode", "seed", "setup_id", "level", "match", "rewound")


class Imported(NamedTuple):
    runs: int
    gained: int
    """How many of them were new or longer."""
    settings: Settings | None
    puzzles: int
    """How many of the runs are on setups."""


def import_export(file: IO[bytes], size: int, caller: Caller, hung_up: threading.Event) -> Imported:
    """Raises Declined with the cause. It stops if its sender hangs up before the merge."""
    with transfer_turn(caller), ScratchFile() as scratch:
        refuse_if_revoked(caller.token_hash)
        task = begin_staging(caller.token_hash, percent=0)
        work = _Import(task, caller, hung_up)
        try:
            export = work.stage_and_decide(file, size, scratch)
        except TakenOver:
            raise Declined(_("The import was stopped, and nothing was changed. Try again.")) from None
        except BaseException:
            if task.discard_if_staging():
                finish(task)
            raise
        gained = finish(task)
        # If another worker took the merge over, the runs that the player lacked are the best count left.
        gained = work.staged if gained is None else gained
        return Imported(
            len(export.runs), gained, export.settings, sum(bool(run.setup) for run in export.runs)
        )


def import_percent(token_hash: str) -> int | None:
    """How far this device's import has come, if it has one under way."""
    tasks = models.Task.objects.filter(token_hash=token_hash, percent__isnull=False)
    return tasks.order_by("-pk").values_list("percent", flat=True).first()


class _Import:
    def __init__(self, task: HeldTask, caller: Caller, hung_up: threading.Event) -> None:
        self._task, self._caller, self._hung_up = task, caller, hung_up
        self.staged = self._commands_done = self._commands_in_all = 0
        self._steps_paid = tally.steps

    def stage_and_decide(self, file: IO[bytes], size: int, scratch: IO[bytes]) -> ExportInFile:
        export = read_export(file, scratch, lambda: self._note_progress(_READ * file.tell() // max(1, size)))
        if len({run.saved.run.lower() for run in export.runs}) < len(export.runs):
            raise Declined(_("That file holds two games with the same id."))
        player = find_player(self._caller.token_hash)
        if player:
            _refuse_what_cannot_fit(export, player.id)
        self._stage_runs(export, player.id if player else 0)
        try:
            for feature in kinds.features:
                feature.stage_import(export.together, self._task)
        except msgspec.ValidationError as error:
            raise InvalidExport("$.together", error) from None
        if player := find_player(self._caller.token_hash):
            check_room(self._task.player_id, player.id, lambda: self._note_progress(_STAGED))
        with holding_own_player(self._caller) as player:
            begin_merge(self._task, player.id)
        return export

    def _stage_runs(self, export: ExportInFile, player_id: int) -> None:
        self._commands_in_all = sum(run.length for run in export.runs)
        rivals = (match.rival for run in export.runs if (match := export.match_of(run)))
        rivals_moves = sum(len(rival.moves) for rival in rivals if rival)
        allowances.imported_commands.spend(self._caller.address, self._commands_in_all + rivals_moves)
        revisions, stager = self._store_editions(export), Stager(self._task)
        for run, held in _beside_held(export.runs, player_id):
            saved, revision = run.saved, revisions[run.saved.revision]
            what_it_is = _summary_of(export, run, revision, self._task.player_id)
            if not (held and _adds_nothing(export, run, what_it_is, held)):
                forked_at = min(saved.forked_at, run.length)
                forked_ms = next(islice(export.commands_of(run), forked_at - 1, None)).ms if forked_at else 0
                stager.add(saved, what_it_is, self._counted(export, run), (forked_at, forked_ms))
                self.staged += 1
            self._pay_for_deals()
            self._commands_done += run.length
            self._note_commands(0)
        stager.finish()

    def _counted(self, export: ExportInFile, run: RunInFile) -> Iterator[log.LoggedCommand]:
        for command in as_logged(export.commands_of(run)):
            yield command
            self._pay_for_deals()
            if command.seq % log.CHECKPOINT_EVERY == 0:
                self._note_commands(command.seq)

    def _pay_for_deals(self) -> None:
        """A file can bring an edition in which one fair deal costs as much as a thousand commands."""
        if owed := (tally.steps - self._steps_paid) // _STEPS_PER_COMMAND:
            self._steps_paid += owed * _STEPS_PER_COMMAND
            allowances.imported_commands.spend(self._caller.address, owed)

    def _note_commands(self, in_this_run: int) -> None:
        self._note_progress(
            _READ + (_STAGED - _READ) * (self._commands_done + in_this_run) // self._commands_in_all
        )

    def _note_progress(self, percent: int) -> None:
        if self._hung_up.is_set():
            raise Declined(_("The import was stopped, and nothing was changed. Try again."))
        self._task.percent = percent
        self._task.keep_holding()

    def _store_editions(self, export: ExportInFile) -> dict[str, str]:
        """For each revision that the file names, the revision that its rules have here."""
        revisions: dict[str, str] = {}
        for saved in (run.saved for run in export.runs):
            if saved.revision in revisions:
                continue
            if saved.revision not in export.editions:
                raise Declined(
                    _("Game %(run)s needs an edition that is not in the file.") % {"run": isolated(saved.run)}
                )
            try:
                edition = Edition(trimmed(edition_from(export.edition(saved.revision)).rules))
            except EditionError as error:
                raise faulty_edition(saved.run, error) from None
            revisions[saved.revision] = self._store_edition(edition, saved.revision)
            self._note_progress(_READ)
        return revisions

    def _store_edition(self, edition: Edition, named: str) -> str:
        # A revision that was stored before it was trimmed has another hash than its rules now give.
        untrimmed = [named] if named.isalnum() and named != edition.revision else []
        self._spare_from_pruning([edition.revision, *untrimmed])
        known = find_edition(None, named) if untrimmed else None
        if known and known.rules == edition.rules:
            return named
        if not models.Edition.objects.filter(revision=edition.revision).exists():
            allowances.new_editions.spend(self._caller.address)
            with self._task.step():
                store_edition(edition, imported=True)
        return edition.revision

    def _spare_from_pruning(self, revisions: list[str]) -> None:
        """One that an earlier file brought may be unused until this file's runs are staged."""
        ageing = models.Edition.objects.filter(
            revision__in=revisions, imported__range=(1, clock.now() - clock.HOUR)
        )
        if ageing.exists():
            with self._task.step():
                ageing.update(imported=clock.now())


def _refuse_what_cannot_fit(export: ExportInFile, player_id: int) -> None:
    """Before any replay, by the least that the file could add."""
    held = dict(models.Run.objects.filter(player_id=player_id).values_list("uuid", "seq"))
    if runs := sum(run.saved.run.lower() not in held for run in export.runs):
        storage.check_runs(len(held) + runs)
    if commands := sum(max(0, run.length - held.get(run.saved.run.lower(), 0)) for run in export.runs):
        storage.check_commands(sum(held.values()) + commands)


def _beside_held(runs: Iterable[RunInFile], player_id: int) -> Iterator[tuple[RunInFile, Summary | None]]:
    """Each run, with the player's own of that id."""
    for some in in_groups(runs):
        wanted = [(player_id, run.saved.run.lower()) for run in some if player_id]
        held = {summary.uuid: summary for summary in read_summaries(wanted)}
        yield from ((run, held.get(run.saved.run.lower())) for run in some)


def _summary_of(export: ExportInFile, run: RunInFile, revision: str, player_id: int) -> Summary:
    """What the run is, before any of its commands."""
    saved = run.saved
    summary = Summary(0, player_id, saved.run.lower(), revision, saved.mode, saved.seed)
    summary.rewound = saved.rewound
    if run.setup:
        try:
            setup = setup_from(summary.edition, export.setup_of(run))
        except FaultySetup as fault:
            raise faulty_setup(saved.run, fault) from None
        summary.setup, summary.setup_id = stored_setup(summary.slug, setup)
        start = endless_start(saved.level, saved.first_tries, saved.seed, setup)
        summary.level, summary.first_tries = start
    if match := export.match_of(run):
        try:
            if run.setup or saved.mode != "standard":
                raise FaultyMatch("A match has the standard mode and no setup.")
            columns = match_columns(summary.edition, saved.seed, match)
        except FaultyMatch as fault:
            raise faulty_match(saved.run, fault) from None
        summary.kind, summary.match = columns["kind"], columns["match"]
    return summary


def _adds_nothing(export: ExportInFile, run: RunInFile, incoming: Summary, held: Summary) -> bool:
    """Needs no lock: logs and times only grow, so what is true now stays true."""
    saved = run.saved
    is_same_deal = _deal_of(held) == _deal_of(incoming)
    is_older = run.length <= held.seq and saved.ms <= held.ms and saved.touched <= held.touched
    if not (is_same_deal and is_older and bool(held.born_practice) == saved.practice):
        return False
    pairs = zip(as_logged(export.commands_of(run)), log.stream_commands(held.id, run.length), strict=False)
    return sum(ours.is_same_as(theirs) for ours, theirs in pairs) == run.length
