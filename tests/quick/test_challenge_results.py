"""A challenge says how its score was made, and a first result stands."""

import json
import re
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from game.migrations.format_3.links import fill_in_links
from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.setups import SOLUTION, play_setup
from tests.together.helpers import finished, playing

SEED = 7


def finish(player):
    return finished(player, seed=SEED).state["score"]


def practise(player):
    player.open(seed=SEED, practice=True)
    player.play(Bot(seed=SEED).careful(45))
    return player.state["score"]


def take(player, path):
    player.http.post(f"{path}take/").raise_for_status()


def terms_of(player, path):
    extras = player.boot(path)["extras"]
    return extras["target"], extras["terms"]


def first(score):
    return {"score": score, "isAssisted": False}


def test_a_score_from_practice_says_so_and_brings_the_first_result_wherever_it_goes(site, friend):
    sender, taker, importer, device = (friend() for _ in range(4))
    lost, later = finish(sender), practise(sender)
    path = sender.share("challenge")
    assert re.search(r'"og:title" content="Beat my \d+ in this game · Practice"', taker.http.get(path).text)
    playing(taker, seed=SEED)
    take(taker, path)
    sender.revoke("challenge")
    upload(importer, export(taker).content).raise_for_status()
    link(device, taker)
    for player in (importer, device):
        target, terms = terms_of(player, f"/runs/{taker.run}/")
        assert (target, terms["isPractice"], terms["first"]) == (later, True, first(lost))


def test_playing_on_from_an_ending_leaves_the_first_result_on_both_sides(friend):
    sender, taker = friend(), friend()
    ended = finish(sender)
    path = sender.share("challenge")
    assert terms_of(taker, path) == (ended, {})
    sender.play(["undo"])
    sender.share("challenge")
    own = finish(taker)
    practise(taker)
    expected = {"isAssisted": True, "first": first(ended), "ownFirst": first(own)}
    assert terms_of(taker, path) == (sender.state["score"], expected)


def test_a_decided_challenge_is_not_replaced_by_practice_by_a_link_or_by_a_merge(friend):
    sender, taker, device = friend(), friend(), friend()
    fair = playing(sender, seed=SEED).state["score"]
    take(taker, sender.share("challenge"))
    finish(taker)
    practise(sender)
    rehearsed = sender.share("challenge")
    take(taker, rehearsed)
    take(device, rehearsed)
    assert terms_of(taker, rehearsed)[1]["isPractice"]
    assert terms_of(taker, f"/runs/{taker.run}/")[0] == fair
    link(device, taker)
    assert terms_of(device, f"/runs/{taker.run}/")[0] == fair


def test_verify_holds_a_challenge_against_the_logs_and_an_upgrade_works_it_out_from_them(site, friend):
    sender = friend("Tile Owl")
    sender.open(seed=SEED)
    sender.play(["hint", *Bot(seed=SEED).careless()])
    paths = [sender.share("challenge")]
    sender.play(["undo", "restart"])
    practise(sender)
    paths.append(sender.share("challenge"))
    before = [friend().boot(path)["extras"] for path in paths]

    def faults():
        return re.findall(f"run {sender.run}: its challenge .*", site.manage("verify", check=False).stdout)

    assert faults() == []
    token = paths[1].split("/")[2]
    site.sql("UPDATE game_share SET practice=%s, first_score=1 WHERE token=%s", [False, token])
    assert len(faults()) == 2

    site.sql("UPDATE game_share SET name='', practice=%s, assisted=%s, first_score=NULL", [False, False])
    fill_in_links(apps, SimpleNamespace(connection=connection))
    for path, extras in zip(paths, before, strict=True):
        assert friend().boot(path)["extras"] | {"run": ""} == extras | {"run": ""}
    assert faults() == []


def test_links_to_a_game_on_edited_rules_say_that_they_differ(friend):
    author, importer, visitor = friend(), friend(), friend()
    playing(author, 2)
    assert "differ" not in visitor.reads(author.share("watch"))
    file = export(author).json()
    (rules,) = file["editions"].values()
    rules["line_bonus"][1] = 1_000_000
    file["editions"], file["runs"][0]["revision"] = {"edited": rules}, "edited"
    upload(importer, json.dumps(file).encode()).raise_for_status()
    importer.open(author.run)
    challenge = importer.share("challenge")
    assert terms_of(visitor, challenge)[1] == {"hasOtherRules": True}
    assert "in this game · Other rules" in visitor.http.get(challenge).text
    assert "This game’s rules differ from this site’s." in visitor.reads(importer.share("watch"))


def test_a_shared_puzzle_is_called_a_puzzle(friend):
    owner = friend()
    play_setup(owner, SOLUTION[:1])
    page = friend().reads(owner.share("watch"))
    assert "Watch a puzzle" in page
    assert "A shared puzzle Puzzle · " in page
    assert "Classic" not in page.partition("{")[0]
    assert "Share this puzzle" in owner.reads(f"/runs/{owner.run}/share/")


def test_looking_at_shared_links_and_forms_makes_no_player(site, friend):
    owner, visitor = friend(), friend()
    playing(owner)
    challenge, watch = owner.share("challenge"), owner.share("watch")
    before = site.sql("SELECT count(*) FROM game_device")
    pages = [
        challenge,
        f"{challenge}board.png",
        watch,
        f"{watch}board.png",
        f"{watch}moves/",
        f"/feed{watch}",
    ]
    for path in (*pages, "/together/", "/data/", "/data/export/", "/data/link/00000000/"):
        visitor.http.get(path).raise_for_status()
    assert site.sql("SELECT count(*) FROM game_device") == before


def test_a_challenge_keeps_its_score_at_every_address_and_on_another_server(site, friend):
    challenger, taker, phone, elsewhere = friend("Tile Owl"), friend(), friend(), friend()
    challenger.play(challenger.sit("/play/classic/?seed=41").careless())
    score, challenge = challenger.state["score"], challenger.share("challenge")
    assert taker.http.post(taker.boot(challenge)["extras"]["take"]).status_code == 204
    taker.play(taker.sit(challenge).careful(1))

    def dare(player, path="/"):
        extras = player.boot(path)["extras"]
        return extras["target"], extras["challenger"]

    assert dare(taker) == dare(taker, f"/runs/{taker.run}/") == (score, "Tile Owl")
    assert "Challenge" in taker.reads("/runs/")
    upload(elsewhere, export(taker).content).raise_for_status()
    assert dare(elsewhere) == (score, "")
    phone.open(seed=1)
    link(phone, taker)
    challenger.post("/data/delete/")
    assert dare(phone, f"/runs/{taker.run}/") == (score, "")
    for player in (phone, elsewhere):
        player.post("/data/delete/")
    assert site.sql("SELECT id FROM game_takenchallenge WHERE seed=41") == []


def test_a_challenge_is_not_taken_from_another_site_and_an_untried_one_is_pruned(site, friend):
    challenger, taker = friend(), friend("Stays")
    challenger.open(seed=42)
    take = f"{challenger.share('challenge')}take/"
    assert taker.http.post(take, headers={"Origin": "http://other.test"}).status_code == 403
    taker.open(seed=1)
    taker.play(["hint"])
    taker.http.post(take).raise_for_status()
    site.skip(days=2)
    assert "Removed 1 challenges that were never tried." in site.manage("prune").stdout
