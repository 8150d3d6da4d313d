"""One transaction of play. It reads all its runs at once, changes them in memory and writes them at once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db.models import F
from msgspec.structs import replace

from game import clock, models
from game.live.hub import sessions
from game.play.forks import begin_fork, summarise_fork
from game.play.messages import UNKNOWN_AGE, Command
from game.rules.edition import Edition
from game.rules.record import note_placement
from game.rules.run import Mode, Refused, Run, apply_command
from game.store import log, records, rehearsals, storage
from game.store.database import sql
from game.store.database.steps import in_order
from game.store.dated_help import HELP
from game.store.kinds import PuzzleRun, features, kind_named
from game.store.players import PlayerRef, lock_free_players
from game.store.records import BriefRecord, RecordKey
from game.store.summaries import Summary, write_summaries
from game.store.writer import configure_behind_pooler

# Hosts that share a database may differ by this much.
_CLOCK_SKEW_MS = 1_000


@contextmanager
def committing(wanted: Collection[tuple[str, str]]) -> Iterator["Batch"]:
    """Takes pairs of a token's hash and a run's uuid. The cache hears nothing until after the commit."""
    with in_order():
        configure_behind_pooler()
        batch = Batch(wanted)
        yield batch
        batch.flush()
        batch.tell_of_late_help()
        batch.write_totals()
    batch.update_cache()


class Batch:
    def __init__(self, wanted: Collection[tuple[str, str]]) -> None:
        self.now = clock.now()
        self.players, self.busy, self._stored_totals = lock_free_players(
            {token_hash for token_hash, _ in wanted}
        )
        self._totals: dict[int, storage.Totals] = {}
        keys = {(self.players[token].id, uuid) for token, uuid in wanted if token in self.players}
        self._summaries: dict[tuple[int, str], Summary] = {}
        self._furthest_elsewhere: dict[int, int] = {}
        self._in_groups: set[int] = set()
        self._read(list(keys))
        self._briefs = records.read_briefs(
            list({_record_key(summary) for summary in self._summaries.values()}), mends=True
        )
        self._furthest_here: dict[tuple[int, int], int] = {}
        """By player and seed, among the placements of this batch."""
        self._moved: dict[int, tuple[PlayerRef, Summary, Run]] = {}
        self._new_commands: list[tuple[int, log.LoggedCommand]] = []
        self._new_checkpoints: list[tuple[int, int, Run]] = []
        self._changed_summaries: dict[int, Summary] = {}
        self._changed_briefs: dict[RecordKey, BriefRecord] = {}
        self._last_chosen: dict[int, Summary] = {}
        self._late_help: dict[tuple[RecordKey, int], int] = {}
        """The earliest time, by record and seed."""

    def summary(self, player: PlayerRef, uuid: str) -> Summary | None:
        """The player's run with this id, which must be among those wanted."""
        return self._summaries.get((player.id, uuid))

    def run(self, player: PlayerRef, summary: Summary) -> Run:
        moved = self._moved.get(summary.id)
        return moved[2] if moved else sessions.load(player.key, summary)

    def totals(self, player_id: int) -> storage.Totals:
        """Ask for them only in order to change them, and before changing the player's runs."""
        if player_id not in self._totals:
            commands, touched = self._stored_totals.get(player_id, (None, None))
            is_known = commands is not None and touched is not None
            self._totals[player_id] = (
                storage.Totals(commands or 0, touched or 0) if is_known else storage.add_up(player_id)
            )
        return self._totals[player_id]

    def brief(self, summary: Summary) -> BriefRecord:
        key = _record_key(summary)
        if key not in self._briefs:
            self._briefs |= records.read_briefs([key], mends=True)
        return self._briefs[key]

    def commands(self, summary: Summary, after: int, until: int) -> list[log.LoggedCommand]:
        self.flush()
        return log.read_commands(summary.id, after, until)

    def create(
        self, player: PlayerRef, uuid: str, edition: Edition, mode: Mode, seed: int, **more: object
    ) -> Summary:
        self.totals(player.id)  # Before the run counts in them.
        models.Run.objects.create(
            player_id=player.id, uuid=uuid, edition_id=edition.revision, mode=mode, seed=seed, **more
        )
        self.flush()
        self._read([(player.id, uuid)])
        return self._summaries[player.id, uuid]

    def furthest_elsewhere(self, summary: Summary) -> int:
        return self._furthest_elsewhere.get(summary.id, 0)

    def time_of(self, age: int | None) -> int | None:
        """When a message was made, if its sender knows."""
        return None if age == UNKNOWN_AGE else max(1, self.now - (age or 0))

    def fork(
        self, player: PlayerRef, uuid: str, source: Summary, seq: int, *, rewound: bool, rescued: bool
    ) -> Summary:
        """For a short one: the whole batch waits for the copy."""
        self.flush()
        self.totals(player.id).commands += seq
        summary = begin_fork(player.id, uuid, source, seq, rewound=rewound, rescued=rescued)
        self._summaries[player.id, uuid], self._furthest_elsewhere[summary.id] = summary, source.reach
        log.copy_log(source.id, summary.id, 0, seq)
        self._note_moved(player, summary, summarise_fork(summary))
        for feature in features if rescued else ():
            feature.note_rescue(source.id, summary.id)
        return summary

    def touch(self, summary: Summary, *, age: int | None = None, ms: int = 0) -> None:
        """Notes that the player chose or moved in this run `age` ms ago, and its total active time."""
        touched = 0 if age is None else max(1, self.now - age)
        if age is not None:
            self._note_latest(summary.player_id, touched)
        if age == 0:
            # The whole batch shares one time, so the later of two choices needs a nudge to come first.
            rival = self._last_chosen.get(summary.player_id, summary)
            touched = touched if rival is summary else max(touched, rival.touched + 1)
            self._last_chosen[summary.player_id] = summary
        if touched > summary.touched or ms > summary.ms:
            summary.touched, summary.ms = max(summary.touched, touched), max(summary.ms, ms)
            self._changed_summaries[summary.id] = summary

    def apply(self, player: PlayerRef, summary: Summary, message: Command) -> Run:
        """Logs a command and returns the run after it, or raises Refused and changes nothing."""
        totals, before = self.totals(player.id), self.run(player, summary)
        storage.check_commands(totals.commands + 1)
        placement, kind = message.placement, kind_named(summary.kind)
        run, outcome = apply_command(summary.edition, before, message.op, placement)
        at = self.now if kind.is_against_clock else self._date(summary, message)
        if before.over and message.op == "hint" and not self._came_before_ending(summary, at):
            raise Refused("run_over", "This run has ended: the match is over.")
        made_practice = first_ending = False
        if outcome:
            made_practice = not before.practice and (message.seen or self._was_rehearsed(summary, at))
            run = replace(run, practice=True) if made_practice else run
            key, brief = _record_key(summary), self.brief(summary)
            record = note_placement(summary.edition, brief.record, run, outcome)
            grown = brief if record is brief.record else BriefRecord(record, brief.finished)
            if run.over and run.counts_for_record:
                grown, first_ending = records.add_ending(summary.edition, key, grown, run)
                for feature in features:
                    feature.note_ending(summary.id, run, at)
            if grown is not brief:
                self._briefs[key] = self._changed_briefs[key] = grown
        slot, row, col = (placement.slot, placement.row, placement.col) if placement else (None, None, None)
        command = log.LoggedCommand(
            summary.seq + 1,
            message.id,
            message.op,
            slot,
            row,
            col,
            ms=max(summary.ms, message.ms or 0),
            at=at,
            made_practice=made_practice,
            first_ending=first_ending,
        ).with_outcome(outcome)
        if run.has_goal:
            puzzle = PuzzleRun(
                summary.id, player.id, summary.kind, summary.setup_id, player.id in self._in_groups
            )
            for feature in features:
                feature.note_puzzle_command(puzzle, command, run)
        if outcome:
            kind.note_placement(summary.id, command, run)
        if at < self.now and not run.setup and (message.op in HELP or (outcome and not summary.placed)):
            on_deal = (_record_key(summary), summary.seed)
            self._late_help[on_deal] = min(at, self._late_help.get(on_deal, at))
        shown = max(summary.reach, run.position.placements) + run.assisted
        if command.seq == 1 or (shown > summary.reach + before.assisted and not run.has_goal):
            summary.heard = self.now
            deal = (player.id, summary.seed)
            self._furthest_here[deal] = max(self._furthest_here.get(deal, 0), shown)
        summary.advance(command, before, run, outcome)
        totals.commands += 1
        self._new_commands.append((summary.id, command))
        if command.seq % log.CHECKPOINT_EVERY == 0:
            self._new_checkpoints.append((summary.id, command.seq, run))
        self._note_moved(player, summary, run)
        return run

    def flush(self) -> None:
        """Writes what has changed, so that a query in this transaction sees it."""
        log.append_commands(self._new_commands)
        log.save_checkpoints(self._new_checkpoints)
        write_summaries(list(self._changed_summaries.values()))
        records.write_briefs(self._changed_briefs)
        for written in (
            self._new_commands,
            self._new_checkpoints,
            self._changed_summaries,
            self._changed_briefs,
        ):
            written.clear()

    def tell_of_late_help(self) -> None:
        for (key, seed), at in self._late_help.items():
            for feature in features if records.has_finished(key, seed) else ():
                feature.note_late_help(key[0], seed, at)

    def write_totals(self) -> None:
        storage.write_totals(self._totals)

    def update_cache(self) -> None:
        for player, summary, run in self._moved.values():
            sessions.remember(player.key, summary, run)

    def _read(self, keys: list[tuple[int, str]]) -> None:
        for summary, furthest, is_in_group in rehearsals.read_with_rehearsals(keys):
            self._summaries[summary.player_id, summary.uuid] = summary
            self._furthest_elsewhere[summary.id] = furthest
            if is_in_group:
                self._in_groups.add(summary.player_id)

    def _note_latest(self, player_id: int, touched: int) -> None:
        """Runs last played in the future, before the clock was set back, go to just before this choice."""
        totals = self.totals(player_id)
        if totals.touched > self.now + _CLOCK_SKEW_MS:
            self.flush()
            shift = totals.touched - touched + _CLOCK_SKEW_MS
            models.Run.objects.filter(player_id=player_id, touched__gt=self.now).update(
                touched=F("touched") - shift
            )
            for summary in self._summaries.values():
                if summary.player_id == player_id and summary.touched > self.now:
                    summary.touched -= shift
            totals.touched = touched
        totals.touched = max(totals.touched, touched)

    def _note_moved(self, player: PlayerRef, summary: Summary, run: Run) -> None:
        self._moved[summary.id] = (player, summary, run)
        self._changed_summaries[summary.id] = summary

    def _date(self, summary: Summary, message: Command) -> int:
        """When a command was made. A run has the time of the first that is its own."""
        at = self.time_of(message.age if message.made is None else message.made)
        if at is None:
            return models.Run.objects.values_list("created", flat=True).get(pk=summary.id)
        if summary.seq == summary.forked_at:
            sql.execute("UPDATE game_run SET created=%s WHERE id=%s", (at, summary.id))
        return at

    def _came_before_ending(self, summary: Summary, at: int) -> bool:
        """Help that a device with no network gave in a match can arrive after the match's last move."""
        self.flush()
        placements = models.Command.objects.filter(run_id=summary.id, op="place")
        return at < self.now and at <= placements.values_list("at", flat=True).latest("seq")

    def _was_rehearsed(self, summary: Summary, at: int) -> bool:
        """Most placements need no query, as their deal has no other run."""
        if summary.has_goal:
            is_in_doubt = not summary.started
        else:
            here = self._furthest_here.get((summary.player_id, summary.seed), 0)
            is_in_doubt = max(here, self.furthest_elsewhere(summary)) > summary.reach
        if is_in_doubt:
            self.flush()
        return is_in_doubt and rehearsals.was_rehearsed(summary, at)


def _record_key(summary: Summary) -> RecordKey:
    return (summary.player_id, summary.slug)
