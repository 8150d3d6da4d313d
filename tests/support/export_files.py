"""Export files of any size, made without a server."""

import json
import random
import uuid

import msgspec

from game.rules.board import filled_mask
from game.rules.position import Placement
from game.rules.run import apply_command, start_run
from tests.support.editions import EDITIONS

CLASSIC = EDITIONS["classic"]
_AT = 1_700_000_000_000


def saved_run(commands, seed=7, *, run=None, ids="c", revision=CLASSIC.revision):
    """Takes commands in the short form. Runs with the same `run` and `ids` share their history."""
    rows = [
        [f"{ids}{seq:011}", command, seq, _AT]
        if isinstance(command, str)
        else [f"{ids}{seq:011}", "place", seq, _AT, *command]
        for seq, command in enumerate(commands, start=1)
    ]
    return {
        "run": run or str(uuid.uuid4()),
        "revision": revision,
        "mode": "standard",
        "seed": seed,
        "commands": rows,
    }


def ordinary_run(seed):
    """Played to its ending by putting pieces anywhere, which takes about twenty."""
    rng, run, placements = random.Random(seed), start_run(CLASSIC, "standard", seed), []
    while not run.over:
        filled = filled_mask(run.position.board)
        slot = rng.randrange(3)
        if name := run.position.hand[slot]:
            piece = CLASSIC.pieces[name]
            free = piece.anchors
            for offset in piece.offsets:
                free &= ~(filled >> offset)
            if free:
                square = rng.choice([at for at, bit in enumerate(bin(free)[:1:-1]) if bit == "1"])
                placements.append((slot, *divmod(square, CLASSIC.size)))
                run, _ = apply_command(CLASSIC, run, "place", Placement(*placements[-1]))
    saved = saved_run(placements, seed)
    saved["commands"][-1] += [False, True]
    return saved


def export_file(runs, editions=None, **more):
    editions = editions or {CLASSIC.revision: msgspec.to_builtins(CLASSIC.rules)}
    content = {"format": "blockfit-export", "version": 1, "editions": editions, "runs": runs, **more}
    return json.dumps(content, separators=(",", ":")).encode()
