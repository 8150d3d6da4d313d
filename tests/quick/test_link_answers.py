"""A challenge link reports back to its sender, as far as its taker knows and wants."""

import re

import pytest

from game.limits import challenges as limits
from tests.server.forms import export, link
from tests.support.bot import Bot
from tests.together.helpers import MARKUP, finished

SEED = 7


@pytest.fixture
def sender(friend):
    player = friend("Ann")
    finished(player, seed=SEED)
    player.link = player.share("challenge")
    return player


def take(player, path):
    """As the page does. Returns what it says of the result."""
    extras = player.boot(path)["extras"]
    player.sit(path)
    player.http.post(extras["take"]).raise_for_status()
    return extras.get("report")


def finish(player):
    bot = Bot(seed=SEED)
    player.play(bot.careful(20) + bot.careless())
    return player.state["score"]


def answer(player, path, **fields):
    return player.http.post(f"{path}answer/", data=fields)


def seen_by(sender):
    pages = (f"/runs/{sender.run}/share/", "/together/", "/your-links/")
    return re.sub("[\u2068\u2069]", "", " ".join(sender.reads(page) for page in pages))


def test_the_sender_sees_the_first_result_and_a_name_only_once_it_is_sent(site, sender, friend):
    taker, other = friend("Private Name"), friend()
    assert take(taker, sender.link)["isShown"]
    assert "1 player has not finished yet." in seen_by(sender)
    outcome = f"They won, {finish(taker)} to {sender.state['score']}."
    taker.open(seed=SEED, practice=True)
    taker.play(Bot(seed=SEED).careless())
    assert f"Someone took your challenge. {outcome}" in seen_by(sender)
    assert "1 result" in sender.reads("/your-links/")
    assert "Private Name" not in seen_by(sender)
    assert answer(taker, sender.link, name="x" * 25).status_code == 400
    answer(taker, sender.link, name=MARKUP).raise_for_status()
    assert f"{MARKUP} took your challenge." in seen_by(sender)
    assert MARKUP not in sender.http.get(f"/runs/{sender.run}/share/").text
    assert "src=x" not in other.http.get(sender.link).text
    assert export(taker).json()["together"]["name"] == "Private Name"
    assert export(taker).json()["together"]["answers"][0]["name"] == MARKUP
    site.manage("verify")
    for column in ("score", "target"):
        site.sql(f"UPDATE game_answer SET {column}={column}+100000")
        assert site.manage("verify", check=False).returncode == 1
        site.sql(f"UPDATE game_answer SET {column}={column}-100000")


def test_a_game_that_was_finished_offline_is_reported_when_it_arrives(sender, friend):
    taker = friend()
    address = taker.boot(sender.link)["extras"]["take"]
    taker.open(seed=SEED)
    score = finish(taker)
    taker.http.post(address)
    assert f"They won, {score} to" in seen_by(sender)


def test_whoever_was_not_told_beforehand_stays_private_until_they_choose(sender, friend):
    earlier, played_before = friend(), friend()
    earlier.open(seed=SEED)
    earlier.http.post(f"{sender.link}take/").raise_for_status()
    assert not take(earlier, sender.link)["isShown"]
    finish(earlier)
    finished(played_before, seed=SEED)
    assert not take(played_before, sender.link)["isShown"]
    assert take(sender, sender.link) is None
    assert "took your challenge" not in seen_by(sender)
    answer(played_before, sender.link, action="send")
    assert "You tied at" in seen_by(sender)


@pytest.mark.parametrize("way", ["withdraw", "delete", "turn off", "become the sender"])
def test_a_result_and_its_name_can_be_taken_back(site, sender, friend, way):
    taker = friend()
    take(taker, sender.link), finish(taker)
    answer(taker, sender.link, name="Ben")
    if way == "withdraw":
        answer(taker, sender.link, action="withdraw")
        taker.http.post(f"{sender.link}take/?told=1")
        assert not taker.boot(f"/runs/{taker.run}/")["extras"]["report"]["isShown"]
    elif way == "delete":
        taker.post("/data/delete/")
    elif way == "turn off":
        sender.revoke("challenge")
        assert answer(taker, sender.link, name="Ben").status_code == 410
    else:
        link(taker, sender)
    assert not re.search("took your challenge|1 result", seen_by(sender))
    assert not site.sql(f"SELECT 1 FROM game_answer WHERE name='Ben' AND seed={SEED}")
    site.manage("verify")


@pytest.mark.storage
def test_two_devices_of_one_taker_count_once_by_the_first_to_end(site, sender, friend):
    phone, laptop = friend(), friend()
    take(phone, sender.link), take(laptop, sender.link)
    score = finish(phone)
    site.skip(minutes=1)
    laptop.play(Bot(seed=SEED).careless())
    link(phone, laptop)
    assert "1 result" in seen_by(sender)
    assert f"They won, {score} to" in seen_by(sender)
    site.manage("verify")


def test_a_full_link_still_plays_and_promises_no_report(site, sender, friend, monkeypatch):
    monkeypatch.setattr(limits, "ANSWERS_PER_LINK", 1)
    take(friend(), sender.link)
    late = friend()
    assert take(late, sender.link) is None
    assert "no more results" in answer(late, sender.link).text
    site.skip(days=61)
    site.manage("prune")
    assert "not finished" not in seen_by(sender)


def test_a_restore_keeps_a_result_private_and_a_name_taken_back(site, sender, friend, tmp_path):
    shy, renamed = friend(), friend()
    for taker, name in ((shy, "Ben"), (renamed, "Cai")):
        take(taker, sender.link), finish(taker)
        answer(taker, sender.link, name=name)
    site.manage("backup", tmp_path / "backup")
    answer(shy, sender.link, action="withdraw")
    answer(renamed, sender.link, name="")
    site.manage("restore", "--force", tmp_path / "backup")
    assert "1 result" in seen_by(sender)
    assert not re.search("Ben|Cai", seen_by(sender))
