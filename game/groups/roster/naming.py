"""A group's title, and its members' names."""

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.formats import counted
from game.groups.roster.locks import announce
from game.limits import groups as limits
from game.players.membership import present_members
from game.players.names import checked_name, plain_line
from game.players.refused_words import holds, is_refused
from game.together.race.rules.equal_names import free_namesakes


def checked_title(typed: str) -> str:
    title = plain_line(typed)
    if not title:
        raise Declined(_("Give the group a name."))
    if len(title) > limits.TITLE_LENGTH:
        raise Declined(counted(limits.LONG_TITLE, limits.TITLE_LENGTH))
    if is_refused(title):
        raise Declined(_("That name is not allowed on this site. Choose another."))
    return title


def required_name(typed: str, player_id: int | None) -> str:
    if name := checked_name(typed, player_id):
        return name
    raise Declined(_("Give a name, so that the others know who is playing."))


def give_name(member: models.Member, name: str) -> None:
    """An equal name is numbered. A refusal would tell someone who is still outside who is in."""
    others = present_members(member.group_id).exclude(pk=member.pk).values_list("name", "number", "namesakes")
    member.name, member.namesakes = name, free_namesakes(others, name, member.number, 0)
    member.save(update_fields=["name", "namesakes"])


def remove_title(group: models.Group) -> None:
    """Its leader can give it another."""
    group.title = _("Group %(number)s") % {"number": group.pk}
    group.save(update_fields=["title"])
    announce(group.pk)


def titled_with(word: str) -> list[models.Group]:
    return [group for group in models.Group.objects.only("title") if holds(group.title, word)]


def remove_titles_holding(word: str) -> None:
    for group in titled_with(word):
        remove_title(group)
