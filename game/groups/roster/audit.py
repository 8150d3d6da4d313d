"""What `verify` checks of groups and their places."""

from collections.abc import Iterator

from django.db.models import Count, F, Q

from game import models
from game.limits import groups as limits


def roster_problems() -> Iterator[str]:
    groups = models.Group.objects.annotate(
        present=Count("members__player"), leaders=Count("members", filter=Q(members__is_leader=True))
    )
    for group in groups:
        if group.leaders > 1 or (group.present and not group.leaders and not group.is_class):
            yield f"{group} has {group.leaders} leaders"
        if not 0 < len(group.title) <= limits.TITLE_LENGTH:
            yield f"{group} has a title of {len(group.title)} characters"
    members = models.Member.objects.order_by("pk")
    present, former = members.filter(player__isnull=False), members.filter(player=None)
    for rows, problem in (
        (former.exclude(name="", is_leader=False), "has left, but keeps a name or the lead"),
        (former.filter(left=0), "has no player, but never left"),
        (present.exclude(left=0), "has left, but keeps a player"),
        (present.filter(player__bar__isnull=False, player__is_busy=False), "is barred, but still in it"),
        (present.filter(removal__isnull=False), "was removed, but is still in it"),
        (present.filter(group__removals__player=F("player")), "is a player who is kept out of it"),
    ):
        for member in rows:
            yield f"{member} {problem}"
