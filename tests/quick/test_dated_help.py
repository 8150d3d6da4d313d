"""Help counts against a result if it was had before the ending, whichever reaches the server first."""

from itertools import permutations

import pytest

from game import clock, models
from game.matches.results import results_of
from game.play.messages import UNKNOWN_AGE
from tests.server.forms import export, upload
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY
from tests.support.groups import make_group
from tests.support.matches import match_opening
from tests.support.puzzles import code_of, numbered_setup, play_at
from tests.support.room_actions import act, begin_round
from tests.support.set_puzzles import set_puzzles, table
from tests.support.setups import SOLUTION
from tests.together.helpers import finished

pytestmark = [pytest.mark.storage, pytest.mark.usefixtures("verified")]

# In minutes ago, when the devices come back.
BEFORE, ENDING, AFTER = 30, 20, 10


class Devices:
    """A player's offline devices, which send what `reconcile.js` would. They share a game's first move."""

    def __init__(self, site, player, moves):
        self.player, self.run, self.moves = player, player.run, moves
        player.play(moves[:1])
        site.skip(hours=1)

    def send(self, commands, minutes):
        dated = {"age": UNKNOWN_AGE, "made": minutes * clock.MINUTE}
        replies = self.player.exchange([each | dated for each in self.player.messages(commands)])
        return {reply.get("code") for reply in replies}

    def open_practice(self):
        session = self.player.open(self.run)
        self.player.open(**{key: session[key] for key in ("edition", "seed", "setup")}, practice=True)

    def finish(self, minutes):
        session = self.player.open(self.run)
        if session["seq"] > 1 and "match" not in session:
            self.player.open(fork={"run": self.run, "seq": 1, "rescued": True})
        assert self.send(self.moves[1:], minutes) == {None}

    def hint(self, minutes, op="hint"):
        session = self.player.open(self.run)
        if not session["state"]["over"]:
            assert self.send([op], minutes) == {None}
        elif "match" in session and not session["state"]["hints"]:
            assert self.send(["hint"], minutes) == {None if minutes > ENDING else "run_over"}
        else:
            self.open_practice()
            assert self.send(["hint"], minutes) == {None}

    def undo(self, minutes):
        self.hint(minutes, "undo")

    def rehearse(self, minutes):
        self.hint(minutes)
        self.open_practice()
        assert self.send(self.moves[:1], minutes) == {None}


def daily(site, friend):
    player = make_group(site, friend, size=1).leader
    moves = player.sit(DAILY).careless()

    def read():
        assert models.DailyResult.objects.filter(run__uuid__in=runs(player)).count() == 1
        in_group = models.DailyResult.objects.get(run__uuid__in=runs(player)).is_clean
        assert (player.post(BOARD).status_code == 302) == in_group
        return not in_group

    return player, moves, read


def runs(player):
    return models.Run.objects.filter(player__runs__uuid=player.run).values("uuid")


def match(site, friend):
    player = friend()
    player.send(match_opening(0))
    pk = models.Run.objects.get(uuid=player.run).player_id
    return player, Bot(seed=0, hands=2).careless(), lambda: results_of(pk)[0].is_helped


def members_challenge(site, friend):
    group = make_group(site, friend, size=2)
    duel = group.leader.post(f"{group.path}challenges/", member=2).headers["location"]
    moves = group.leader.sit(group.leader.http.get(duel).headers["location"]).careless()
    sides = models.DuelSide.objects.filter(member__group__token=group.token, ended__gt=0)
    return group.leader, moves, lambda: sides.get().assisted


def link_challenge(site, friend):
    sender, player = friend(), friend()
    finished(sender, seed=7)
    path = sender.share("challenge")
    take = player.boot(path)["extras"]["take"]
    moves = player.sit(path).careless()
    player.http.post(take).raise_for_status()
    return player, moves, lambda: "They used undo or hints." in sender.reads(f"/runs/{sender.run}/share/")


def set_puzzle(site, friend):
    group = make_group(site, friend, size=2, kind="class")
    path = set_puzzles(group, 1)
    play_at(group.members[1], f"{path}1/", [])
    return (
        group.members[1],
        SOLUTION,
        lambda: {"assisted": True, "solved": False}[table(group, path)["Ben"][0]],
    )


def is_helped(site, friend, kind, order):
    player, moves, read = kind(site, friend)
    devices = Devices(site, player, moves)
    for deliver, minutes in order:
        deliver(devices, minutes)
    return read()


FINISH = (Devices.finish, ENDING)
KINDS = [daily, match, members_challenge, link_challenge, set_puzzle]


def wide(*values):
    return pytest.param(*values, marks=pytest.mark.wide)


@pytest.mark.parametrize("kind", [*KINDS[:2], *map(wide, KINDS[2:])])
@pytest.mark.parametrize("minutes", [BEFORE, AFTER])
def test_a_hint_counts_by_when_it_was_had(site, friend, kind, minutes):
    for order in permutations([FINISH, (Devices.hint, minutes)]):
        assert is_helped(site, friend, kind, order) == (minutes == BEFORE), order


@pytest.mark.wide
@pytest.mark.parametrize(
    ("kind", "helps"),
    [
        *((kind, [(Devices.undo, when)]) for kind in (daily, set_puzzle) for when in (BEFORE, AFTER)),
        *((kind, [(Devices.rehearse, when)]) for kind in KINDS[:3] for when in (BEFORE, AFTER)),
        *((kind, [(Devices.hint, BEFORE), (Devices.hint, AFTER)]) for kind in KINDS),
    ],
)
def test_every_order_of_delivery_gives_one_result(site, friend, kind, helps):
    expected = any(minutes == BEFORE for _deliver, minutes in helps)
    for order in permutations([FINISH, *helps]):
        assert is_helped(site, friend, kind, order) == expected, order


@pytest.mark.wide
@pytest.mark.parametrize("days", [0, 4])
def test_late_help_takes_a_score_off_an_open_ranking_and_leaves_a_closed_one(site, friend, days):
    site.unused_day()
    player, moves, _read = daily(site, friend)
    devices = Devices(site, player, moves)
    devices.finish(ENDING)
    player.post(BOARD)
    attempt = models.Attempt.objects.get(run__uuid=player.run, posted=True)
    site.skip(days=days)
    devices.hint(BEFORE + days * 24 * 60)
    assert bool(player.board(str(attempt.daily.day))) == bool(days)
    assert models.DailyResult.objects.get(run=attempt.run).is_clean == bool(days)
    upload(friend(), export(player).content).raise_for_status()
    imported = models.Attempt.objects.get(run__uuid=devices.run, imported=True)
    assert (imported.score, imported.is_clean) == (attempt.score, False)


@pytest.mark.wide
@pytest.mark.parametrize("tried", [SOLUTION[:1], SOLUTION])
def test_working_out_a_round_s_puzzle_by_its_link_is_help_and_no_solution(site, friend, tried):
    group, code = make_group(site, friend, size=3, kind="class"), code_of(numbered_setup(1))
    race, (_leader, ben, cai) = set_puzzles(group, when="room", links=code), group.members
    for member in (ben, cai):
        act(member, race, "join")
    begin_round(site, group.leader, race)
    play_at(ben, f"/puzzles/shared/{code}/", tried)
    assert table(group, f"{group.path}sets/1/")["Ben"] == ["tried"]
    for member in (ben, cai):
        play_at(member, race, SOLUTION)
    play_at(cai, f"/puzzles/shared/{code}/", tried)
    assert table(group, f"{group.path}sets/1/") == {"Ben": ["assisted"], "Cai": ["solved"]}
