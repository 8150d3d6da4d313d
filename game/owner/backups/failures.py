from django.utils.translation import gettext as _

from game.backup.scheduled import folders
from game.formats import isolated


def in_words(cause: str, detail: str) -> str:
    """The cause, and what to do about it. The detail is the system's own."""
    advice = {
        folders.NO_ROOM: _("The disk has too little room. Free some, or choose another folder."),
        folders.UNWRITABLE: _(
            "The game cannot write to that folder. Check that it is there, and who owns it."
        ),
        folders.SERVED: _("Anyone on the web could read that folder. Choose another."),
        folders.UNREADABLE: _("It could not be read back. Check the disk, or choose another folder."),
    }.get(cause, _("Check the database, and try again."))
    return f"{advice} ({isolated(detail)})" if detail else advice
