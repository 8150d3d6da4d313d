"""Seating computers, and taking their moves from a racer's browser."""

from django.dispatch import Signal
from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.matches.opponents.roster import OPPONENTS
from game.store.database.steps import in_order
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.together.race.computers import games
from game.together.race.rules.refusals import Refused
from game.together.race.rules.rounds import require_starter
from game.together.race.store.changes import refusals_in_words
from game.together.race.store.room import Room, locked_room, read_room

opponent_wanted = Signal()
"""Sent with a `player_id` and an edition's `slug`. A receiver answers with the id of one that suits them."""


@refusals_in_words()
def add(race: models.Race, player: PlayerRef | None, opponent: str) -> None:
    """With none named, it is the free one nearest to the player's strength."""
    require_starter(read_room(race), player)
    if opponent and opponent not in OPPONENTS:
        raise Declined(_("There is no such opponent."))
    wanted = opponent or _suggested(race, player)
    with in_order():
        room = _lobby(race, player)
        seated = {computer.opponent for computer in room.computers}
        if opponent in seated:
            return
        if not room.takes_computer:
            raise Declined(_("This room has no seat for a computer."))
        ladder = list(OPPONENTS)
        free = (each for each in ladder if each not in seated)
        nearest = min(free, key=lambda each: abs(ladder.index(each) - ladder.index(wanted)))
        race.computers.create(opponent=nearest)


@refusals_in_words()
def take_out(race: models.Race, player: PlayerRef | None, opponent: str) -> None:
    require_starter(read_room(race), player)
    with in_order():
        _lobby(race, player)
        if opponent in OPPONENTS:
            race.computers.filter(opponent=opponent).delete()


@refusals_in_words()
def take_game(race: models.Race, player: PlayerRef | None, opponent: str, number: int, moves: str) -> None:
    """The first to arrive counts. One that comes twice or after its round changes nothing."""
    room = read_room(race)
    if room.entrant_for(player) is None:
        raise Refused("not a racer")
    if not _awaits(room, opponent, number):
        return
    try:
        moves = games.first_moves(moves)
        steps = games.steps_of(race.edition_id, room.race.seed, moves)
        games.check_whole(steps, room.race.ends - room.race.began)
    except games.BadGame as fault:
        raise Declined(f"The computer’s game is refused: {fault}.") from None
    with in_order():
        if _awaits(locked_room(race), opponent, number):
            race.computers.get(opponent=opponent).games.create(round=number, seed=room.race.seed, moves=moves)


def _awaits(room: Room, opponent: str, number: int) -> bool:
    return number == room.race.round and opponent in room.awaited_computers


def _lobby(race: models.Race, player: PlayerRef | None) -> Room:
    room = locked_room(race)
    require_starter(room, player)
    if room.phase != "lobby":
        raise Declined(_("Computers can be changed only before the race starts."))
    return room


def _suggested(race: models.Race, player: PlayerRef | None) -> str:
    slug = edition_at(race.edition_id).id
    answers = opponent_wanted.send(models.Race, player_id=player and player.id, slug=slug)
    return next((str(answer) for _receiver, answer in answers), next(iter(OPPONENTS)))
