"""A challenge, by link or between members, is a match against the other's recorded game."""

import pytest

from game import models
from game.groups.challenges.pages import records_between
from tests.support.bot import Bot
from tests.support.groups import make_group

pytestmark = pytest.mark.usefixtures("verified")

SEED = 0  # The careful bot lasts 60 moves on it.


def share_long_game(player):
    """Returns the link, the game's first 45 moves and their score."""
    bot = Bot(seed=SEED)
    player.open(seed=SEED)
    moves = [list(move) for move in bot.careful(45)]
    score = bot.run.position.score
    player.play(moves + bot.careful(15) + ["undo"])
    return player.share("challenge"), moves, score


def take(player, path):
    extras = player.boot(path)["extras"]
    bot = player.sit(path)
    player.http.post(extras["take"]).raise_for_status()
    return bot


def test_a_link_plays_the_first_hands_of_its_game_whatever_becomes_of_that(friend):
    ann, ben = friend("Ann"), friend()
    path, moves, score = share_long_game(ann)
    ann.play(["restart"])
    boot = ben.boot(path)
    match = {"hands": 15, "rival": {"kind": "friend", "moves": moves}}
    assert (boot["session"]["match"], boot["extras"]["target"], boot["extras"]["terms"]) == (match, score, {})
    ben.play(take(ben, path).careful(45))
    assert ben.state["over"]
    assert f"You tied at {score}." in ann.reads("/together/")
    assert ben.boot(path)["session"]["run"] == ben.run
    assert ben.boot(f"/runs/{ben.run}/")["extras"]["challenger"] == "Ann"
    ann.post("/data/delete/")
    after = ben.boot(f"/runs/{ben.run}/")
    assert (after["session"]["match"], after["extras"]["challenger"]) == (match, "")
    assert f"Challenge · Tied at {score}" in ben.reads("/runs/")


def test_a_longer_game_on_the_deal_is_no_answer(friend):
    ann, ben = friend("Ann"), friend()
    path, _moves, _score = share_long_game(ann)
    take(ben, path)
    bot = Bot(seed=SEED)
    ben.open(seed=SEED)
    ben.play(bot.careful(50) + bot.careless())
    assert not models.Answer.objects.get().ended
    ben.play(ben.sit(path).careless())
    assert models.Answer.objects.values_list("score", "practice").get() == (ben.state["score"], True)


def test_an_older_link_keeps_its_whole_score_and_its_takers_their_games(friend):
    ann, ben, cai = friend("Ann"), friend(), friend()
    path, _moves, _score = share_long_game(ann)
    whole = ann.state["score"]
    models.Share.objects.update(score=whole)
    ben.open(seed=SEED)
    ben.play(Bot(seed=SEED).careless())
    taker = models.Run.objects.get(uuid=ben.run).player
    models.TakenChallenge.objects.create(player=taker, slug="classic", seed=SEED, score=whole)
    kept, new = ben.boot(path), cai.boot(path)
    assert (kept["session"]["run"], kept["extras"]["target"]) == (ben.run, whole)
    assert (new["session"]["match"]["hands"], new["extras"]["target"]) == (20, whole)


def test_the_second_member_to_play_meets_the_game_of_the_first(site, friend):
    group = make_group(site, friend)
    ann, ben, _cai = group.members
    duel = ann.post(f"{group.path}challenges/", member=2).headers["location"]
    games = {}
    for player in (ann, ben):
        address = player.http.get(duel).headers["location"]
        rival = {"kind": "friend", "moves": games[ann]} if games else None
        assert player.boot(address)["session"]["match"] == {"hands": 15, "rival": rival}
        bot = player.sit(address)
        games[player] = [list(move) for move in bot.careful(len(games)) + bot.careless()]
        player.play(games[player])
    assert ann.boot(f"/runs/{ann.run}/")["extras"]["duel"]["theirs"]["moves"] == games[ben]


def test_a_member_who_leaves_a_match_can_neither_decline_it_nor_wait_it_out(site, friend):
    group = make_group(site, friend)
    ann, ben, _cai = group.members
    duel = ann.post(f"{group.path}challenges/", member=2).headers["location"]
    ann.play(ann.sit(ann.http.get(duel).headers["location"]).careless())
    assert "No thanks" in ben.reads("/together/")
    ben.play(ben.sit(ben.http.get(duel).headers["location"]).careful(2))
    assert "No thanks" not in ben.reads("/together/")
    ben.post(f"{duel}decline/")
    one, other = (models.Member.objects.get(group__token=group.token, number=number) for number in (1, 2))
    assert records_between(one, other) == []
    for days in (2, 61):
        site.skip(days=days)
        site.manage("prune")
        assert [records_between(*pair)[0][1:] for pair in ((one, other), (other, one))] == [
            (1, 0, 0),
            (0, 1, 0),
        ]
