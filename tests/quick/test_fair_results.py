"""Results where a pause, late help, a restore or a second device meets a round or a match."""

import json

import pytest

from game.matches.results import results_of
from game.models import Member, Player, Run
from game.play.messages import UNKNOWN_AGE
from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.class_rooms import term_sheet
from tests.support.groups import make_group
from tests.support.matches import match_opening
from tests.support.puzzles import code_of, numbered_setup, play_at
from tests.support.room_actions import act, begin_round, open_room, results, room_at, score
from tests.support.set_puzzles import set_puzzles, table
from tests.support.setups import FAILURE, SOLUTION, play_setup

pytestmark = [pytest.mark.storage, pytest.mark.usefixtures("verified")]


def pause_for_two_minutes(site, host, race):
    act(host, race, "pause")
    site.skip(minutes=2)
    act(host, race, "go-on")
    site.skip(seconds=3)


def puzzle_round(site, friend):
    group = make_group(site, friend, size=3, kind="class")
    race = set_puzzles(group, when="room", links=code_of(numbered_setup(1)))
    for member in group.members[1:]:
        act(member, race, "join")
    begin_round(site, group.leader, race)
    return group, race


def scores(race):
    return [entrant.score for entrant in room_at(race).entrants]


def test_playing_on_through_a_pause_gains_no_time_in_any_try(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo)
    begin_round(site, host, race)
    bot = ana.sit(race)
    bo.play(bo.sit(race).careless())
    bo.send({"type": "heartbeat", "run": bo.run, "ms": 100_000})
    act(bo, race, "again")
    assert bo.boot(race)["extras"]["race"]["timeForTry"] == 80_000

    def is_limited():
        update = bo.poll(race.replace("/race/", "/rivals/"))
        return {bo.boot(race)["extras"]["race"]["wasPaused"], "wasPaused" in update["data"]}

    assert is_limited() == {False}
    pause_for_two_minutes(site, host, race)
    assert is_limited() == {True}
    for player, moves, last_ms in ((ana, bot, 180_000), (bo, bo.sit(race), 80_000)):
        counted = [player.command(*moves.careful(1), ms=ms) for ms in (5000, last_ms)][-1]
        assert player.command(*moves.careful(1), ms=last_ms + 4000)["type"] == "accepted"
        assert room_at(race).entrants[player is bo].try_score == counted["state"]["score"]


@pytest.mark.wide
def test_a_puzzle_that_was_thought_over_through_a_pause_earns_nothing(site, friend):
    group, race = puzzle_round(site, friend)
    for member in group.members[1:]:
        play_at(member, race, SOLUTION[:1])
    pause_for_two_minutes(site, group.leader, race)
    for member, ms in zip(group.members[1:], (170_000, 190_000), strict=True):
        assert member.command(SOLUTION[1], ms=ms)["state"]["outcome"] == "solved"
    assert scores(race) == [100, 0]
    assert table(group, f"{group.path}sets/1/") == {"Ben": ["solved"], "Cai": ["tried"]}


def test_help_that_arrives_after_a_match_counts_only_if_it_was_had_before_the_end(site, friend):
    player, other = friend(), friend()
    player.send(match_opening(0, 15))
    moves = Bot(seed=0, hands=15).careful(45)
    player.play(moves[:5])
    site.skip(minutes=2)
    player.play(moves[5:])
    site.skip(minutes=2)

    def outcomes():
        players = Run.objects.filter(uuid=player.run).values_list("player_id", flat=True)
        return [(each.outcome, each.is_rated) for pk in players for each in results_of(pk)]

    for times in ({}, {"age": UNKNOWN_AGE, "made": 60_000}):
        assert player.command("hint", **times)["code"] == "run_over"
    assert outcomes() == [("won", True)]
    assert player.command("hint", age=UNKNOWN_AGE, made=180_000)["type"] == "accepted"
    upload(other, export(player).content).raise_for_status()
    assert outcomes() == [("won", False)] * 2


def test_a_hint_elsewhere_on_the_puzzle_of_the_round_is_marked_for_the_leader(site, friend):
    group, race = puzzle_round(site, friend)
    for number, member in enumerate(group.members[1:], 1):
        play_at(member, f"/puzzles/shared/{code_of(numbered_setup(number))}/", ["hint"])
        play_at(member, race, SOLUTION)
    assert table(group, f"{group.path}sets/1/") == {"Ben": ["assisted"], "Cai": ["solved"]}


@pytest.mark.wide
@pytest.mark.parametrize("is_newcomer", [False, True])
def test_a_puzzle_round_goes_on_when_a_device_is_linked(site, friend, is_newcomer):
    group, race = puzzle_round(site, friend)
    ben, tablet = group.members[1], friend()
    play_setup(tablet, SOLUTION, numbered_setup(2))
    play_at(ben, race, [*FAILURE, "restart", SOLUTION[0]])
    link(*((tablet, ben) if is_newcomer else (ben, tablet)))
    play_at(tablet, race, SOLUTION[1:])
    assert (tablet.run, scores(race)) == (ben.run, [90, 0])
    assert table(group, f"{group.path}sets/1/")["Ben"] == ["solved"]


@pytest.mark.wide
def test_two_pupils_who_are_linked_in_a_puzzle_round_keep_one_solution(site, friend):
    group, race = puzzle_round(site, friend)
    _leader, ben, cai = group.members
    play_at(ben, race, FAILURE)
    play_at(cai, race, SOLUTION)
    link(ben, cai)
    site.skip(minutes=3)
    assert max(scores(race)) == 100
    assert list(table(group, f"{group.path}sets/1/").values()) == [["solved"]]
    heading, *rows = term_sheet(group)
    assert [row[heading.index("Puzzles solved")] for row in rows] == ["1"]


@pytest.mark.wide
@pytest.mark.parametrize("tries_saved", [1, 2])
def test_a_restore_in_the_middle_of_a_try_loses_no_move(site, friend, tmp_path, tries_saved):
    site.empty()
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo)
    begin_round(site, host, race)
    score(bo, race, 1)
    first = ana.sit(race)
    ana.play(first.careless())
    if tries_saved == 1:
        site.manage("backup", tmp_path / "backup")
    act(ana, race, "again")
    bot, session = ana.sit(race), ana.boot(race)["session"]
    ana.play(bot.careful(2))
    if tries_saved == 2:
        site.manage("backup", tmp_path / "backup")
    ana.play(bot.careful(40))
    site.manage("restore", "--force", tmp_path / "backup")
    kept = ana.open(session["run"], **{key: session[key] for key in ("edition", "mode", "seed")})["seq"]
    assert ana.play(bot.commands[kept:])[-1]["state"]["score"] == bot.state["score"] > first.state["score"]
    # A try that the backup has never heard of is kept as an ordinary game, and can be had again.
    assert scores(race)[0] == (bot if tries_saved == 2 else first).state["score"]
    assert ("Start again" in ana.reads(race)) == (tries_saved == 1)


@pytest.mark.wide
def test_the_spreadsheet_has_a_column_for_each_week_of_puzzles(site, friend):
    group = make_group(site, friend, size=3, kind="class")
    _leader, ben, cai = group.members
    first = set_puzzles(group, 2)
    play_at(ben, f"{first}1/", SOLUTION)
    play_at(ben, f"{first}2/", ["hint", *SOLUTION])
    play_at(cai, f"{first}1/", FAILURE)
    site.skip(days=7)
    second = set_puzzles(group, links=code_of(numbered_setup(9)))
    play_at(cai, f"{second}1/", SOLUTION)
    heading, *rows = term_sheet(group)
    assert [title.partition(" · ")[0] for title in heading[-4:]] == [
        *("Puzzles solved", "Solved with hints or undo", "Chosen puzzles (2)", "Chosen puzzles (1)")
    ]
    assert {row[heading.index("Name")]: row[-4:] for row in rows} == {
        "Ben": ["2", "1", "2", "0"],
        "Cai": ["1", "0", "0", "1"],
    }
    assert group.leader.http.get(f"{group.path}terms/1/results.xlsx").content.startswith(b"PK")


@pytest.mark.wide
@pytest.mark.parametrize(
    ("edition", "people"), [("classic", 12), *((each, 1) for each in ("burst", "boxes", "grand", "streak"))]
)
def test_a_computer_races_in_a_crowded_room_and_in_every_edition(site, friend, edition, people):
    host, racers = friend(), [friend() for _each in range(people)]
    race = open_room(host, *racers, edition=edition, seats=30)
    act(host, race, "add-computer", opponent="fox")
    begin_round(site, host, race)
    token = race.split("/")[2]
    for racer in racers:
        score(racer, race, 1)
    asked = [(racer, racer.poll(f"/rivals/{token}/")["data"].get("computers")) for racer in racers]
    racer, wanted = next(each for each in asked if each[1])
    bots, tries = [Bot(edition, seed, "pure") for seed in wanted["seeds"]], []
    for bot in bots:
        tries += filter(None, [bot.careless()[: wanted["moves"] - sum(map(len, tries))]])
    act(racer, race, "computer-game", opponent="fox", round=1, moves=json.dumps(tries))
    site.skip(seconds=30)
    assert "Sly Fox" in str(host.poll(f"/room-screen/{token}/")["parts"])
    assert 'data-computer="fox"' in racer.poll(f"/rivals/{token}/")["parts"]["rivals"]
    site.skip(minutes=3)
    place, name, points, _total = results(host, race)[0]
    assert (place, name) == (1, "Sly Fox (computer)") and points >= bots[0].state["score"]


@pytest.mark.wide
def test_a_leaders_table_stays_small_at_the_limits(site, friend):
    group = make_group(site, friend, size=2, kind="class")
    path = set_puzzles(group, 36)
    large = Member.objects.get(group__token=group.token, number=1).group
    for number in range(3, 201):
        large.members.create(player=Player.objects.create(), number=number, name=f"Pupil {number}")
    feed = f"/set/{group.token}-1/"
    before = group.leader.poll(feed)["parts"]
    play_at(group.members[1], f"{path}1/", SOLUTION)
    changed = dict(group.leader.poll(feed)["parts"].items() - before.items())
    assert changed.keys() == {"rows-0", "solved-1"} and len(json.dumps(changed)) < 2_000
    assert len(table(group, path)) == 199 and len(group.leader.http.get(path).text) < 60_000
    for member in large.members.filter(number__gt=2):
        Member.objects.filter(pk=member.pk).delete()
        Player.objects.filter(pk=member.player_id).delete()
