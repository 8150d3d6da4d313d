"""One tap challenges a member. Both play new pieces, and each side's first result stands."""

import re

import pytest

from game import models
from game.groups.challenges.pages import records_between
from game.limits import challenges as limits
from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.groups import make_group


@pytest.fixture
def group(site, friend):
    return make_group(site, friend)


def challenge(group, player, number):
    answer = player.post(f"{group.path}challenges/", member=number)
    assert answer.status_code == 302, answer.text
    return answer.headers["location"]


def sit(player, duel):
    return player.sit(player.http.get(duel).headers["location"])


def finish(player, duel, careful=0):
    bot = sit(player, duel)
    player.play(bot.careful(careful) + bot.careless())
    return player.state["score"]


def feed_of(duel):
    return f"/duel/{duel.split('/')[-2]}/"


def state(player, duel):
    return player.poll(feed_of(duel))["data"]


def theirs(player, duel):
    return {key: value for key, value in state(player, duel)["theirs"].items() if key != "moves"}


def reads(player, path="/together/"):
    return re.sub("[\u2068\u2069]", "", player.reads(path))


def result(score, practice=False, assisted=False):
    return {"score": score, "isPractice": practice, "isAssisted": assisted}


def record(group, numbers):
    members = models.Member.objects.filter(group__token=group.token)
    return {str(each.title): each[1:] for each in records_between(*(members.get(number=n) for n in numbers))}


@pytest.mark.storage
def test_both_play_the_same_new_pieces_and_neither_sees_a_score_before_their_own(site, group, friend):
    ann, ben, cai = group.members
    duel = challenge(group, ann, 2)
    assert challenge(group, ann, 2) == challenge(group, ben, 1) == duel
    assert "Ann challenges you." in reads(ben)
    first = finish(ann, duel)
    assert challenge(group, ann, 2) == duel
    assert state(ben, duel)["theirs"] is None
    with ann.follow(feed_of(duel)).socket as socket:
        second = finish(ben, duel, careful=9)
        while '"theirs":{' not in socket.recv(5).replace(" ", ""):
            pass
    assert (theirs(ben, duel), theirs(ann, duel)) == (result(first), result(second))
    assert ann.boot(f"/runs/{ann.run}/")["extras"]["duel"] == state(ann, duel)
    for player, name, own, other in ((ann, "Ben", first, second), (ben, "Ann", second, first)):
        verdict = "You beat" if own > other else "beat you" if own < other else "tied at"
        assert verdict in reads(player)
        assert name in reads(player)
    assert record(group, (1, 2)) == {"Challenges": (first > second, first < second, first == second)}
    assert record(group, (1, 3)) == {}
    for outsider in (cai, friend("Zoe")):
        assert outsider.http.get(duel).status_code == 404
        assert not outsider.http.get(f"/feed{feed_of(duel)}").json()["data"]
    again = {player.http.post(f"{duel}rematch/").text for player in (ann, ben, ann)}
    assert len(again - {duel}) == len(again) == 1
    site.manage("verify")
    site.sql("UPDATE game_duelside SET score=score+1 WHERE ended>0")
    assert site.manage("verify", check=False).returncode == 1
    site.sql("UPDATE game_duelside SET score=score-1 WHERE ended>0")


def test_a_first_result_stands_and_help_and_practice_travel_with_it(site, group):
    ann, ben, _cai = group.members
    duel = challenge(group, ann, 2)
    bot = sit(ann, duel)
    ann.play(["hint", *bot.careless()])
    first = ann.state["score"]
    seed = sit(ben, duel).run.seed
    for player in (ann, ben):
        player.open(seed=seed, practice=True)
        practice = Bot(seed=seed)
        player.play(practice.careful(6) + practice.careless())
    assert theirs(ben, duel) == result(first, assisted=True)
    assert theirs(ann, duel) == result(ben.state["score"], practice=True)
    assert "You used undo or hints. They had practice." in reads(ann)
    assert list(record(group, (1, 2))) == ["Challenges with undo, hints or practice"]
    site.manage("verify")


def test_a_first_try_from_offline_play_replaces_a_later_game_that_arrived_before_it(site, group):
    ann, ben, _cai = group.members
    duel = challenge(group, ann, 2)
    finish(ann, duel)
    offline = sit(ben, duel)
    run, seed = ben.run, offline.run.seed
    site.skip(minutes=120)
    ben.open(seed=seed)
    later = Bot(seed=seed)
    ben.play(later.careful(6) + later.careless())
    ben.open(run)
    ben.exchange([each | {"age": 3_600_000} for each in ben.messages(offline.careless())])
    assert theirs(ann, duel) == result(offline.state["score"])
    site.manage("verify")


def test_declining_calls_it_off_for_a_day_and_comes_too_late_after_a_game(site, group):
    ann, ben, cai = group.members
    duel = challenge(group, ann, 2)
    ann.post(f"{duel}decline/")
    assert not state(ann, duel)["isOff"]
    for _ in range(2):
        assert ben.post(f"{duel}decline/").status_code == 302
    assert "Ben said no to your challenge." in reads(ann)
    assert "challenges you" not in reads(ben)
    assert state(ann, duel)["isOff"]
    assert "Try again tomorrow" in ann.post(f"{group.path}challenges/", member=2).text
    site.next_day(), site.next_day()
    assert challenge(group, ann, 2) != duel
    played = challenge(group, ann, 3)
    finish(cai, played)
    cai.post(f"{played}decline/")
    assert "Cai has played your challenge. Your turn." in reads(ann)


def test_a_restore_keeps_a_challenge_declined(site, group, tmp_path):
    ann, ben, _cai = group.members
    duel = challenge(group, ann, 2)
    site.manage("backup", tmp_path / "backup")
    ben.post(f"{duel}decline/")
    site.manage("restore", "--force", tmp_path / "backup")
    assert state(ann, duel)["isOff"]


def test_an_unanswered_challenge_stops_waiting_still_counts_late_and_is_pruned_in_the_end(site, group):
    ann, ben, _cai = group.members
    late, never = challenge(group, ann, 2), challenge(group, ann, 3)
    score = finish(ann, late)
    site.skip(days=15)
    assert "challenges you" not in reads(ben)
    assert challenge(group, ann, 2) != late
    site.manage("prune")
    finish(ben, late)
    site.skip(days=46)
    site.manage("prune")
    assert theirs(ben, late) == result(score)
    assert ann.http.get(never).status_code == 404


def test_who_cannot_be_challenged_is_refused_and_so_is_one_too_many(site, group, friend, monkeypatch):
    ann = group.leader
    for number in (1, 9, "", "x", 10**30):
        assert "cannot challenge" in ann.post(f"{group.path}challenges/", member=number).text
    assert friend("Zoe").post(f"{group.path}challenges/", member=1).status_code == 404
    pupils = make_group(site, friend, kind="class")
    assert pupils.members[1].post(f"{pupils.path}challenges/", member=1).status_code == 400
    monkeypatch.setattr(limits, "SENT_PER_DAY", 1)
    challenge(group, ann, 2)
    assert ann.post(f"{group.path}challenges/", member=3).status_code == 429


def test_a_hidden_table_hides_results_and_allows_no_new_challenge(site, friend):
    group = make_group(site, friend, kind="class")
    _leader, ben, cai = group.members
    duel = challenge(group, ben, 3)
    finish(ben, duel), finish(cai, duel)
    group.change("hide-table")
    assert state(ben, duel)["theirs"] is None
    assert not re.search("You beat|beat you|tied at", reads(ben))
    assert "against" not in export(ben).json()["together"]["group_challenges"][0]
    assert ben.http.post(f"{duel}rematch/").status_code == 400


def test_leaving_and_deleting_take_the_name_away_and_call_off_what_is_open(site, group):
    ann, ben, cai = group.members
    decided, waiting = challenge(group, ann, 2), challenge(group, ann, 3)
    finish(ann, decided)
    score = finish(ben, decided)
    sit(cai, waiting)
    group.leave(cai)
    assert "extras" not in cai.boot(f"/runs/{cai.run}/")
    assert state(ann, waiting)["isOff"]
    ben.post("/data/delete/")
    shown = state(ann, decided)
    assert (shown["rival"], shown["theirs"], shown["rematch"]) == (
        "A player who left",
        result(score) | {"moves": []},
        "",
    )
    site.manage("verify")


def test_a_place_takes_its_challenges_to_a_new_device_where_seen_pieces_are_practice(site, group, friend):
    ann, ben, cai = group.members
    begun, decided = challenge(group, ann, 2), challenge(group, cai, 2)
    finish(ann, begun), finish(cai, decided)
    score = finish(ben, decided)
    bot = sit(ben, begun)
    ben.play(bot.careful(3))
    phone = group.add(friend(), "Ben again")
    challenge(group, phone, 2)
    group.change("move", member=2, newer=4)
    ben.play(bot.careless())
    assert state(ann, begun)["theirs"] is None
    assert ben.http.get(decided).status_code == 404
    assert state(phone, decided)["own"] == result(score)
    assert phone.http.get(decided).headers["location"] == f"{group.path}members/3/"
    assert result(finish(phone, begun), practice=True) == theirs(ann, begun)
    site.manage("verify")


@pytest.mark.storage
def test_linking_and_importing_keep_challenges_and_count_a_game_from_the_other_device(site, group, friend):
    ann, ben, _cai = group.members
    duel, laptop = challenge(group, ann, 2), friend()
    finish(ann, duel)
    seed = sit(ben, duel).run.seed
    laptop.open(seed=seed)
    laptop.play(Bot(seed=seed).careless())
    link(laptop, ben)
    assert theirs(ann, duel) == result(laptop.state["score"])
    file = export(ben)
    assert file.json()["together"]["group_challenges"][0]["against"] == ann.state["score"]
    upload(ben, file.content).raise_for_status()
    site.manage("verify")
    link(ann, ben)
    assert ann.http.get(duel).status_code == 404
    site.manage("verify")
