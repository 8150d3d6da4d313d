"""What the journey says to players, by the ids in seeds/puzzles/."""

from django.utils.translation import gettext_lazy as _

CHAPTERS = {
    "finish-a-line": (_("Finish a line"), _("Fill a row or a column from end to end, and it clears.")),
    # Translators: a chapter's title. "Room" is free space on the board.
    "make-room": (_("Make room"), _("When a piece has no room, clear a line to make some.")),
    "the-cross": (_("The cross"), _("One piece can finish a row and a column at once.")),
    "order-matters": (
        _("Order matters"),
        _("You can play your pieces in any order, but here only one order works."),
    ),
    "pick-the-line": (
        _("Pick the line"),
        _("A gem is collected with its row or its column, and the fuller one is not always the way."),
    ),
    "big-space": (_("Save the big space"), _("A big piece is coming, so keep a space free for it.")),
    "no-lone-hole": (
        _("Leave no lone hole"),
        _("An empty square that is walled in is hard to fill, so do not make one."),
    ),
    # Translators: a chapter's title: wait before clearing a line.
    "hold-back": (_("Hold back"), _("Sometimes a line that you could clear now has to wait.")),
    "clean-sweep": (
        # Translators: a chapter's title: empty the whole board.
        _("Clean sweep"),
        _("Find the rows and columns that hold every filled square, and build only there."),
    ),
    "two-hands": (_("Two hands ahead"), _("Look at the pieces to come before you play the ones you have.")),
    # Translators: a chapter's title: all the ideas at once.
    "all-together": (_("All together"), _("Each of these needs more than one thing that you have learned.")),
}
"""Each chapter's title, and its idea in a sentence."""

HUES = dict(zip(CHAPTERS, "gfbdhecalkn", strict=True))

EXPLAINED_GOALS = {
    "finish-a-line": "lines",
    "make-room": "fit",
    "pick-the-line": "collect",
    "clean-sweep": "sweep",
}
"""The kind of goal that a chapter's own sentence explains."""

LESSONS = {
    "row": _("Move the piece into the gap. A full row clears."),
    "column": _("A full column clears too."),
    "hand": _("Place all three pieces, in any order. Clearing a line makes room."),
    "gem": _("To collect a gem, clear its row or its column."),
}
"""The first puzzles teach the game itself, with these in place of their chapter's sentence."""
