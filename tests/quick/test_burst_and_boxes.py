"""Burst and Boxes are whole editions, and so is an imported one that uses every key."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from game.limits import allowances
from game.puzzles.codes import encode_setup
from game.rules.edition import Edition
from game.rules.run import MODES
from game.rules.setup import Fit, Setup
from game.store.editions import edition_at, offered_editions, store_edition
from tests.rules.random_editions import random_edition
from tests.server.forms import export, upload
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.export_files import export_file, saved_run
from tests.support.friend import words
from tests.support.replaced_hands import with_a_replaced_hand
from tests.support.way_out import lost_needlessly

EACH = pytest.mark.parametrize("name", ["burst", "boxes"])


def test_they_follow_classic_which_a_first_visit_still_opens(friend):
    assert [edition.id for edition in offered_editions()] == ["classic", "burst", "boxes", "streak", "grand"]
    assert friend().boot("/")["session"]["edition"] == "classic"


def test_a_session_shows_a_key_only_where_it_is_set(client):
    optional = {"boxes", "streak_grace", "sweep_bonus", "fair_deal"}
    shown = {
        name: optional & set(client.open(edition=name)["rules"]) for name in ("classic", "burst", "boxes")
    }
    assert shown == {"classic": set(), "burst": optional - {"boxes"}, "boxes": {"boxes"}}


@EACH
def test_every_mode_plays_past_a_checkpoint_and_comes_back_from_an_export(site, friend, name, verified):
    player, heir, states = friend(), friend(), {}
    for mode in MODES:
        bot = Bot(name, mode=mode)
        session = player.open(edition=name, mode=mode, seed=7)
        player.play(bot.careful(130 if mode == "hunt" else 20))
        site.forget_in_memory(session)
        states[player.run] = bot.state | {"practice": mode != MODES[0]}
    assert upload(heir, export(player).content).status_code == 200
    for run, state in states.items():
        assert heir.open(run)["state"] == player.open(run)["state"] == state
    record = heir.open(run)["record"]
    assert record == player.open(run)["record"]
    assert set(record["mode_bests"]) == set(MODES)


def test_a_replaced_hand_is_the_same_in_a_fork_and_a_challenge(friend, verified):
    owner, rival = friend(), friend()
    bot, replaced = with_a_replaced_hand()
    source = owner.open(edition="burst", seed=bot.run.seed)["run"]
    owner.play(bot.commands)
    rival.sit(owner.share("challenge"))
    rival.play(bot.commands[: replaced["placements"]])
    fork = owner.open(fork={"run": source, "seq": replaced["placements"]})
    assert rival.open(rival.run)["state"] == replaced == fork["state"] | {"practice": False}


@EACH
def test_the_daily_a_race_and_a_links_picture_work(site, friend, name, verified):
    host, guest = friend(), friend()
    daily = host.sit(f"/daily/{name}/")
    host.play(daily.careless())
    assert (daily.edition.id, host.open(host.run)["state"]) == (name, daily.state)
    assert guest.http.get(f"{host.share('watch')}board.png").headers["content-type"] == "image/png"

    race = host.post("/races/", edition=name).headers["location"]
    guest.post(race, action="join")
    host.post(race, action="start")
    site.skip(seconds=5)
    for player in (host, guest):
        racer = player.sit(race)
        player.play(racer.careless())
        assert racer.edition.id == name
    site.skip(seconds=10)
    assert words(host.poll(race)["parts"]["phase"]) == "It is a tie."


@EACH
def test_a_lost_hand_is_a_puzzle_with_a_link(friend, name):
    bot, _, dealt, saving = lost_needlessly(edition=name)
    setup = Setup(board=tuple(dealt["board"]), pieces=tuple(dealt["hand"]), goal=Fit())
    player = friend()
    link = f"/puzzles/shared/{encode_setup(bot.edition, setup)}/"
    assert [player.http.get(link + part).status_code for part in ("", "board.png")] == [200, 200]
    player.open(edition=name, setup=msgspec.to_builtins(setup))
    player.play(saving)
    assert player.open(player.run)["state"]["outcome"] == "solved"


def test_help_and_the_stars_give_each_editions_own_rules(friend):
    reader = friend()
    claims = {
        "burst": ["every hand can be placed", "adds 500 points", "×20. The combo survives 2 moves in a row"],
        "boxes": ["a full 3 by 3 box clears too", "9 lines"],
    }
    for name in EDITIONS:
        text = reader.reads(f"/help/?edition={name}")
        assert [claim for each in claims.values() for claim in each if claim in text] == claims.get(name, [])
        assert ("with no look at your board" in text) == (name != "burst")
    stars = reader.reads("/stars/?edition=burst")
    assert all(each in stars for each in ("Reach 2,500 points", "Reach 5,000 points", "with 1,000 points"))


def test_help_promises_no_more_than_an_edition_without_a_single_square_can_keep(friend):
    edition = random_edition(random.Random(1), 8, 6, [2, 3], boxes=4, streak_grace=1, streak_cap=3)
    store_edition(edition)
    player = friend()
    player.open(edition=edition.id, revision=edition.revision)
    text = player.reads(f"/help/?edition={edition.id}")
    assert "every hand can be placed" not in text
    for claim in ("if one is found", "4 by 4 box", "survives 1 move that clears"):
        assert claim in text


def test_a_stored_edition_keeps_a_bonus_for_every_box_that_a_piece_can_clear():
    rules = random_edition(random.Random(1), 16, 1, [16], boxes=2).rules
    store_edition(edition := Edition(replace(rules, id="wide")))
    assert len(edition_at(edition.revision).rules.line_bonus) >= edition.most_cleared > 32


def test_an_import_pays_for_the_searches_of_its_deals(monkeypatch, friend):
    def status(**keys):
        edition = random_edition(random.Random(1), 16, 200, [9, 10], **keys)
        runs = [saved_run(["restart"] * 5, revision=edition.revision)]
        monkeypatch.setattr(allowances, "imported_commands", allowances.Allowance(50, 10**6, "moves"))
        return upload(friend(), export_file(runs, {edition.revision: msgspec.to_builtins(edition.rules)}))

    assert [status(fair_deal=fair).status_code for fair in (False, True)] == [200, 429]
