"""How the other parts of a group follow its roster."""

from game import models
from game.store.kinds import Feature, features


class GroupPart(Feature):
    """These hooks run in the transaction that makes the change, with the group's lock, in a restore too."""

    needs_together = True

    def note_joining(self, member: models.Member) -> None:
        """The place has a new player, has its old one back, or has begun to play."""

    def note_leaving(self, member: models.Member) -> None:
        """They are about to leave, be removed or be deleted. Keep their results, as they may be let back."""

    def note_leading(self, member: models.Member) -> None:
        """They have become the leader."""

    def merge_members(self, kept: models.Member, dropped: models.Member) -> None:
        """Two places are one person's. Move rows to `kept`, as `dropped` is deleted next.

        The runs that those rows point at may stay with another player.
        """


def group_parts() -> list[GroupPart]:
    return [feature for feature in features if isinstance(feature, GroupPart)]
