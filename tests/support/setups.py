"""A small puzzle on Classic, and ways through it."""

SOLUTION = [(0, 0, 8), (1, 0, 9)]
FAILURE = [(0, 5, 5), (1, 6, 6)]


def two_gaps(**changes):
    board = ["####abcd..", *["." * 10] * 9]
    return {"board": board, "pieces": ["dot", "dot"], "goal": {"kind": "lines", "lines": 1}} | changes


def play_setup(client, commands, setup=None, run=None, **fields):
    """Opens a run on the setup and plays in it. Returns the session that it opened with."""
    session = client.open(run, **{"edition": "classic", "seed": None, "setup": setup or two_gaps()} | fields)
    assert session["type"] == "session", session
    client.play(commands)
    return session


def gem_setup(**changes):
    """On Burst, with one of every thing."""
    blank = ["." * 8] * 6
    board, things = ["abcde...", "####....", *blank], ["GJRFK...", "TI.L....", *blank]
    return {"board": board, "goal": {"kind": "gems", "gems": 3}, "things": things} | changes
