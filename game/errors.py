"""Why a player's request was not met."""


class Declined(Exception):
    """A player's request cannot be met, and nothing was changed. The message is for them."""

    status = 400


class OverLimit(Declined):
    """The same request may succeed later."""

    status = 429


class Unavailable(Declined):
    status = 503


class Gone(Declined):
    status = 410
