"""What a projector follows. Each subject begins with its pass, which is checked at every reading."""

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string

from game import clock, models
from game.groups.assignments.pages import chapter_title
from game.groups.classes.titles import room_title
from game.groups.projector.passes import valid_pass
from game.limits import classes as limits
from game.players.membership import group_topic
from game.store.players import PlayerRef
from game.together.feeds.readings import SharedFeed, Snapshot, Source
from game.together.feeds.updates import Feed, Update
from game.together.race.pages.feed import screen_feed, screen_update
from game.together.race.store.room import Room

_LISTED = 5


def rooms_on_show(group: models.Group) -> QuerySet[models.Race]:
    """Those that are open, and the results of the last few hours."""
    is_open = ~Q(phase="finished") & ~Q(code="")
    return group.rooms.filter(is_open | Q(ends__gt=clock.now() - limits.PROJECTOR_PASS_MS))


def puzzles_on_show(puzzle_set: models.PuzzleSet) -> int:
    """A pupil may sit at that computer, so a round's puzzle is shown only once the round is over."""
    race = puzzle_set.race
    if race is None:
        return puzzle_set.size
    return race.round - (race.phase in ("countdown", "racing")) if race.starts else 0


class _ChoicesFeed(Feed):
    name = "projector"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        held = valid_pass(subject)
        if held is None:
            return Update({"choices": ""}, is_last=True)
        sets = held.group.puzzle_sets.select_related("race").order_by("-number")[: 4 * _LISTED]
        rooms = rooms_on_show(held.group).order_by("-pk")[: 2 * _LISTED]
        context = {
            "rooms": [(race, room_title(race)) for race in rooms],
            "sets": [(each, chapter_title(each.chapter)) for each in sets if puzzles_on_show(each)],
        }
        parts: dict[str, str] = {"choices": render_to_string("projector/choices.html", context)}
        return Update(parts, {}, {group_topic(held.group.pk)}, held.ends)


class _Rooms(Source[Room]):
    """The subject is `<pass>-<room's token>`."""

    def catch_up(self, subject: str) -> None:
        if token := _token_in(subject):
            screen_feed.source.catch_up(token)

    def look_up(self, subject: str) -> Snapshot[Room] | None:
        token = _token_in(subject)
        return screen_feed.source.look_up(token) if token else None


def _token_in(subject: str) -> str:
    text, _dash, token = subject.partition("-")
    held = valid_pass(text)
    return token if held and rooms_on_show(held.group).filter(token=token).exists() else ""


class _RoomFeed(SharedFeed[Room]):
    name = "projector-room"
    source = _Rooms()

    def draw(self, state: Room, viewer: PlayerRef | None) -> Update:
        return screen_update(state, "projector-room")


choices_feed, room_feed = _ChoicesFeed(), _RoomFeed()
