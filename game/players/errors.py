class Declined(Exception):
    """A player's request cannot be met, and nothing was changed. The message is for them."""
