"""Plays runs and keeps the record. Mirrors player.js."""

from game.rules.record import Record, note_ending, note_placement
from game.rules.run import Refused, public_state, start_run
from tests.support.bot import apply


class Player:
    def __init__(self, edition):
        self.edition = edition
        self.record = Record()
        self.run = self.outcome = None

    @property
    def state(self):
        return public_state(self.edition, self.run)

    def start(self, seed, mode="standard", **options):
        self.run = start_run(self.edition, mode, seed, **options)
        return self

    def attempt(self, command):
        """Returns the code that refused the command, or None."""
        self.outcome = None
        try:
            self.play(command)
        except Refused as refusal:
            return refusal.code
        return None

    def play(self, *commands):
        for command in commands:
            self.run, self.outcome = apply(self.edition, self.run, command)
            if self.outcome:
                self.record = note_placement(self.edition, self.record, self.run, self.outcome)
            if self.outcome and self.run.over:
                first = self.run.seed not in self.record.finished
                self.record = note_ending(self.edition, self.record, self.run, first=first)
        return self
