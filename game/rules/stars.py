"""The stars that a run on a stage earns. frontend/engine/rules/stars.js is the browser's copy."""

from game.rules.run import Run

MOST_STARS = 3


def moves_spent(run: Run) -> int:
    """A move that was taken back still counts, as it may have shown the next hand. A hint costs one."""
    return run.position.placements + run.undos + run.hints


def stars_of(run: Run) -> int:
    """As it stands now. On pieces that the player had met before, a win earns one."""
    stage = run.setup.stage if run.setup else None
    if not stage or run.outcome != "solved":
        return 0
    return 1 if run.practice else 1 + sum(moves_spent(run) <= most for most in stage.stars)
