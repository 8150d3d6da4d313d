"""Bots that play by the Python rules, the same way every time.

A command is an op's name or a (slot, row, col), as in the vectors.
"""

import random

from game.rules.board import filled_mask, fits
from game.rules.position import Placement
from game.rules.regions import clear_full
from game.rules.run import apply_command, public_state, start_run
from tests.support.editions import EDITIONS


def apply(edition, run, command):
    """`apply_command` for a command in the short form."""
    if isinstance(command, str):
        return apply_command(edition, run, command)
    return apply_command(edition, run, "place", Placement(*command))


def legal_placements(edition, position):
    filled = filled_mask(position.board)
    return [
        (slot, row, col)
        for slot, piece in enumerate(position.hand)
        if piece
        for row in range(edition.size)
        for col in range(edition.size)
        if fits(edition, filled, edition.pieces[piece], row, col)
    ]


def careless_placement(edition, position, rng):
    """Anywhere it fits, which ends a run in about twenty placements."""
    return rng.choice(legal_placements(edition, position))


def careful_placement(edition, position):
    """The placement that leaves the tidiest board, which keeps a run going for a hundred or more."""
    size, filled = edition.size, filled_mask(position.board)
    top, bottom, left, right = (edition.regions[line].mask for line in (0, size - 1, size, 2 * size - 1))

    def untidiness(placement):
        slot, row, col = placement
        piece = edition.pieces[position.hand[slot]]
        board, _ = clear_full(edition.regions, filled | piece.mask << (row * size + col))
        # Where an empty square meets a filled one or a wall.
        edges = ((board ^ board >> 1) & ~right, (board ^ board >> size) & ~bottom)
        walls = (~board & wall for wall in (left, right, top, bottom))
        return sum(mask.bit_count() for mask in (*edges, *walls)) + board.bit_count() - 2 * len(piece.offsets)

    return min(legal_placements(edition, position), key=untidiness)


class Bot:
    """Plays one run. Each method returns the commands it made; `state` is what a server should then say."""

    def __init__(self, edition="classic", seed=7, mode="standard", hands=0):
        self.edition = EDITIONS[edition] if isinstance(edition, str) else edition
        self.run = start_run(self.edition, mode, seed, hands=hands)
        self.commands = []
        self._rng = random.Random(seed)
        self._endings = 0

    @property
    def state(self):
        return public_state(self.edition, self.run)

    def play(self, *commands):
        for command in commands:
            self.run, _ = apply(self.edition, self.run, command)
            self.commands.append(command)
        return list(commands)

    def careless(self):
        """Places pieces until the run is over."""
        start = len(self.commands)
        while not self.run.over:
            self.play(careless_placement(self.edition, self.run.position, self._rng))
        return self.commands[start:]

    def careful(self, count):
        """Makes exactly `count` commands: placements, and undos or a restart to get past an ending."""
        start, plan = len(self.commands), []
        for _ in range(count):
            if self.run.over:
                plan = self._way_out()
            self.play(plan.pop() if plan else careful_placement(self.edition, self.run.position))
        return self.commands[start:]

    def _way_out(self):
        """Commands, last first: back a few placements, then a different one."""
        if self.run.mode == "pure":
            return ["restart"]
        self._endings += 1
        undos = ["undo"] * min(self.run.cursor, 3 + self._endings % 6)
        earlier = self.run
        for undo in undos:
            earlier, _ = apply(self.edition, earlier, undo)
        return [careless_placement(self.edition, earlier.position, self._rng), *undos]
