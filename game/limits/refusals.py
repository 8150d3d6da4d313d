"""What a player reads on reaching each allowance."""

from game.formats import plural_lazy

NEW_RUNS = plural_lazy(
    "The limit of %(count)s new game an hour for one player has been reached. Try again later.",
    "The limit of %(count)s new games an hour for one player has been reached. Try again later.",
)
FORKED_COMMANDS = plural_lazy(
    "The limit of %(count)s copied move an hour for one player has been reached. Try again later.",
    "The limit of %(count)s copied moves an hour for one player has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
FORKED_FROM_ADDRESS = plural_lazy(
    "The limit of %(count)s copied move an hour from one address has been reached. Try again later.",
    "The limit of %(count)s copied moves an hour from one address has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
IMPORTED_COMMANDS = plural_lazy(
    "The limit of %(count)s imported move a day from one address has been reached. Try again later.",
    "The limit of %(count)s imported moves a day from one address has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
NEW_EDITIONS = plural_lazy(
    "The limit of %(count)s imported edition a day from one address has been reached. Try again later.",
    "The limit of %(count)s imported editions a day from one address has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
NEW_PLAYERS = plural_lazy(
    "The limit of %(count)s new player an hour from one address has been reached. Try again later.",
    "The limit of %(count)s new players an hour from one address has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
LINK_ATTEMPTS = plural_lazy(
    "The limit of %(count)s wrong device link in ten minutes from one address has been reached. "
    "Try again later.",
    "The limit of %(count)s wrong device links in ten minutes from one address has been reached. "
    "Try again later.",
)
# Translators: "address" is a network's (IP) address.
KEY_ATTEMPTS = plural_lazy(
    "The limit of %(count)s wrong key in ten minutes from one address has been reached. Try again later.",
    "The limit of %(count)s wrong keys in ten minutes from one address has been reached. Try again later.",
)
NEW_KEYS = plural_lazy(
    "The limit of %(count)s new key in ten minutes has been reached. Try again later.",
    "The limit of %(count)s new keys in ten minutes has been reached. Try again later.",
)
NEW_RACES = plural_lazy(
    "The limit of %(count)s new race an hour for one player has been reached. Try again later.",
    "The limit of %(count)s new races an hour for one player has been reached. Try again later.",
)
OWN_PUZZLES = plural_lazy(
    "The limit of %(count)s change an hour to the list of your own puzzles has been reached. "
    "Try again later.",
    "The limit of %(count)s changes an hour to the list of your own puzzles has been reached. "
    "Try again later.",
)
# Translators: "address" is a network's (IP) address.
REPLAYED_COMMANDS = plural_lazy(
    "The limit of %(count)s move of shared games an hour for one address has been reached. Try again later.",
    "The limit of %(count)s moves of shared games an hour for one address has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
LIVE_UPDATES = plural_lazy(
    "The limit of %(count)s update of live pages in ten seconds for one address has been reached. "
    "Try again later.",
    "The limit of %(count)s updates of live pages in ten seconds for one address has been reached. "
    "Try again later.",
)
# Translators: "address" is a network's (IP) address.
SHARED_UPDATES = plural_lazy(
    "The limit of %(count)s update of rooms in ten seconds for one address has been reached. "
    "Try again later.",
    "The limit of %(count)s updates of rooms in ten seconds for one address has been reached. "
    "Try again later.",
)
# Translators: "address" is a network's (IP) address.
PICTURES = plural_lazy(
    "The limit of %(count)s preview picture in ten minutes for one address has been reached. "
    "Try again later.",
    "The limit of %(count)s preview pictures in ten minutes for one address has been reached. "
    "Try again later.",
)
NEW_LINKS = plural_lazy(
    "The limit of %(count)s new device link in ten minutes has been reached. Try again later.",
    "The limit of %(count)s new device links in ten minutes has been reached. Try again later.",
)
# Translators: "address" is a network's (IP) address.
TRANSFERS = plural_lazy(
    "The limit of %(count)s import or export an hour from one address has been reached. Try again later.",
    "The limit of %(count)s imports and exports an hour from one address has been reached. Try again later.",
)
