"""A match is a run with a last hand and a rival, whose side the server replays too."""

import json
from itertools import permutations

import pytest

from game import clock, models
from game.matches.results import results_of
from tests.server.forms import export, link, said, upload
from tests.support.bot import Bot
from tests.support.matches import match_opening, tidy_moves

pytestmark = pytest.mark.usefixtures("verified")

# The careful bot outscores the first spot that fits on this deal, and lasts 60 moves.
SEED, HANDS = 0, 15


def begin(player, seed=SEED, hands=2, **fields):
    session = player.send(match_opening(seed, hands, **fields))
    assert session["type"] == "session", session
    return session


def winning_moves(seed=SEED):
    return Bot(seed=seed, hands=HANDS).careful(3 * HANDS)


def results(player):
    return results_of(models.Run.objects.filter(uuid=player.run).earliest("pk").player_id)


def test_it_ends_with_its_last_hand_and_has_no_way_back(friend):
    player = friend()
    opening = match_opening(SEED)
    session = player.send(opening)
    assert (session["kind"], session["match"]) == ("match", opening["match"])
    assert session["allows"] == {"restart": False, "local_resume": True, "free_help": False}
    moves = tidy_moves(SEED, 7)
    player.play(moves[:5])
    assert {player.command(op)["code"] for op in ("undo", "redo", "restart")} == {"not_allowed"}
    assert player.boot("/")["session"]["match"] == opening["match"]
    assert "match" not in player.boot("/play/classic/")["session"]
    (last,) = player.play(moves[5:6])
    assert last["state"]["over"]
    assert last["record"]["best"] == last["state"]["score"]
    assert player.command(moves[6])["code"] == "run_over"
    other = match_opening(SEED, 1, opponent="owl", run=player.run)
    assert player.send(other)["match"] == opening["match"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda opening, rival: rival["moves"].__setitem__(1, rival["moves"][0]), "moves[1] is illegal"),
        (lambda opening, rival: rival["moves"].__setitem__(0, [0, -1, 2**40]), "moves[0] is illegal"),
        (lambda opening, rival: rival["moves"].pop(), "can still move"),
        (lambda opening, rival: opening["match"].update(hands=1), "after the last hand"),
        (lambda opening, rival: opening["match"].update(hands=101), "match.hands"),
        (lambda opening, rival: rival.pop("id"), "id is missing"),
        (lambda opening, rival: rival.update(kind="friend"), "only a computer"),
        (lambda opening, rival: opening.pop("seed"), "needs a `seed`"),
        (lambda opening, rival: opening.update(mode="zen"), "standard `mode`"),
    ],
)
def test_a_faulty_match_is_refused_with_its_cause(friend, spoil, cause):
    opening = match_opening(SEED)
    spoil(opening, opening["match"]["rival"])
    refusal = friend().send(opening)
    assert refusal["code"] == "bad_message"
    assert cause in refusal["message"]
    assert not models.Run.objects.filter(uuid=opening["run"]).exists()


def test_help_and_a_deal_met_before_forfeit_a_win_but_not_a_loss(friend):
    outcomes = []
    for before, moves in (([], winning_moves()), (["hint"], winning_moves()), (None, winning_moves())):
        player = friend()
        if before is None:
            player.open(seed=SEED)
            player.play(moves[:2])
        begin(player, hands=HANDS)
        player.play([*(before or []), *moves])
        outcomes += [(each.outcome, each.is_rated) for each in results(player)]
    assert outcomes == [("won", True), ("won", False), ("won", False)]
    player = friend()
    rival = {"kind": "computer", "id": "owl", "moves": winning_moves()}
    player.open(seed=SEED, match={"hands": HANDS, "rival": rival})
    player.play(["hint", *tidy_moves(SEED, 3 * HANDS, is_careless=True)])
    (lost,) = results(player)
    assert (lost.outcome, lost.is_helped, lost.is_rated) == ("lost", True, True)
    assert f"Match · Night Owl · Lost, {lost.score} to {lost.rival_score}" in player.reads("/runs/")


def test_a_match_that_is_left_is_lost_after_a_day_until_it_is_finished(site, friend):
    player = friend()
    begin(player, hands=HANDS)
    site.skip(seconds=2 * 86_400)
    assert results(player) == []
    player.play(winning_moves()[:3])
    assert results(player) == []
    site.skip(seconds=86_401)
    player.open(player.run, age=0)
    assert [(each.outcome, each.is_given_up) for each in results(player)] == [("lost", True)]
    assert "Given up" in player.reads("/runs/")
    player.play(winning_moves()[3:])
    assert [(each.outcome, each.is_given_up) for each in results(player)] == [("won", False)]


def test_the_order_in_which_offline_matches_arrive_decides_nothing(friend):
    seen = set()
    for order in permutations([(1, 3, 2), (2, 2, 6), (3, 1, 2)]):
        player = friend()
        for seed, hours, count in order:
            begin(player, seed, age=hours * clock.HOUR)
            for move in tidy_moves(seed, count, is_careless=True):
                player.command(move, age=hours * clock.HOUR)
        seen.add(tuple((each.outcome, each.is_given_up) for each in results(player)))
    assert seen == {(("lost", True), ("tied", False))}


def test_a_fork_is_a_practice_match_that_takes_no_result_away(friend):
    player = friend()
    session = begin(player)
    moves = tidy_moves(SEED, 6, is_careless=True)
    player.play(moves)
    fork = player.open(fork={"run": session["run"], "seq": 4, "rescued": True})
    assert (fork["match"], fork["kind"], fork["born_practice"]) == (session["match"], "match", True)
    player.play(moves[4:])
    assert player.state["over"]
    assert [each.uuid for each in results(player)] == [session["run"]]


def test_a_game_of_ones_own_is_a_rival_for_practice(friend, settings):
    settings.TOGETHER = False
    player, bot = friend(), Bot(seed=SEED)
    player.open(seed=SEED)
    address = f"/runs/{player.run}/match/"
    assert player.http.get(address).status_code == 400
    player.play(bot.careful(50) + bot.play("undo"))
    session = player.boot(address)["session"]
    standing = [[each.slot, each.row, each.col] for each in bot.run.line[:45]]
    assert session["match"] == {"hands": 15, "rival": {"kind": "self", "moves": standing}}
    assert session["born_practice"]
    again = player.sit(address)
    assert player.boot(address)["session"]["run"] == session["run"]
    player.play(again.careless())
    assert player.boot(address)["session"]["run"] != session["run"]
    assert friend().http.get(address).status_code == 404


@pytest.mark.storage
def test_an_export_and_a_merge_keep_one_whole_match(friend):
    player, other, moves = friend(), friend(), tidy_moves(SEED, 6)
    session = begin(player)
    player.play(moves[:3])
    upload(other, export(player).content).raise_for_status()
    player.play(moves[3:])
    file, played = export(player).json(), results(player)
    assert file["runs"][0]["match"] == session["match"]
    upload(other, json.dumps(file)).raise_for_status()
    assert export(other).json()["runs"] == file["runs"]
    link(player, other)
    assert [each[1:] for each in results(player)] == [each[1:] for each in played]
    file["runs"][0]["match"]["rival"]["moves"][0] = [0, 99, 0]
    assert "its rival’s side breaks the rules" in said(upload(friend(), json.dumps(file)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"rival_score":', '"rival_score":9', "rival's score"), ('"moves":[[', '"moves":[[9', "is illegal")],
)
def test_verify_replays_the_rivals_side(site, friend, old, new, cause):
    begin(player := friend())
    rows = models.Run.objects.filter(uuid=player.run)
    stored = rows.get().match
    rows.update(match=stored.replace(old, new))
    verdict = site.manage("verify", check=False)
    assert cause in verdict.stdout + verdict.stderr
    rows.update(match=stored)


def test_matches_and_study_need_no_other_players(friend, settings):
    settings.TOGETHER = False
    player = friend()
    begin(player, hands=HANDS)
    player.play(winning_moves())
    assert "Your rating is about" in player.reads("/you/")
    for path in ("/opponents/", "/match/", "/study/", "/study/under-way/", f"/runs/{player.run}/rating/"):
        assert player.http.get(path).status_code == 200, path
