"""What was taken back after a backup was made stays so when it is restored."""

import pytest

from game.backup.file import read_backup, write_backup
from game.models import Task
from game.players import joining
from game.players.identity import hash_token
from game.players.transfer.finishing import finish
from game.store.site import revocations
from game.store.tasks import take_over
from tests.formats.checks import FORMAT_2, expected_of
from tests.server.forms import link, logs_of, make_link, other_devices, submit
from tests.support.bot import Bot
from tests.support.friend import BOARD
from tests.support.room_actions import act, labels, open_room, racer, room_at
from tests.support.width import sampled

REMAINING = ["both", "only the database", "only the data folder"]


@pytest.fixture
def back_up(site, tmp_path):
    """Makes a backup, and returns the function that restores it."""

    def make(name="backup"):
        site.manage("backup", tmp_path / name)

        def restore(remaining="both"):
            if remaining == "only the database":
                revocations.folder_copy().unlink(missing_ok=True)
            elif remaining == "only the data folder":
                site.lose_database()
            site.manage("restore", "--force", tmp_path / name)
            assert "everything matches" in site.manage("verify").stdout

        return restore

    return make


@pytest.fixture
def played(site, friend):
    site.empty()

    def make(name=None):
        player = friend(name)
        player.open()
        player.play(Bot().careful(2))
        return player

    return make


def unlink_the_other(device):
    (handle,) = other_devices(device)
    device.post("/data/unlink/", device=handle).raise_for_status()


def is_stranger(device):
    return device.open(device.run).get("code") == "revoked"


@pytest.mark.parametrize("remaining", REMAINING)
def test_an_unlinked_device_stays_a_stranger(played, back_up, remaining):
    phone, school = played(), played()
    link(phone, school)
    games, restore = logs_of(phone), back_up()
    unlink_the_other(phone)
    restore(remaining)
    assert is_stranger(school)
    assert (logs_of(phone), other_devices(phone)) == (games, [])


@sampled("remaining", REMAINING, 1, 2)
@pytest.mark.storage
def test_a_deleted_player_stays_deleted_and_others_come_back(site, played, back_up, remaining):
    gone, other = played("Tile Owl"), played()
    gone.share("watch")
    gone.revoke("watch")
    games, restore = logs_of(other), back_up()
    gone.post("/data/delete/")
    restore(remaining)
    assert is_stranger(gone)
    assert logs_of(other) == games
    assert site.sql("SELECT name FROM game_player") == [("",)]
    assert [each.kind for each in revocations.all_known()] == ["deleted"]
    for file in site.data_dir.glob("*.*"):
        assert b"Tile Owl" not in file.read_bytes()


def test_a_deletion_reaches_both_players_of_a_backup_from_before_their_link(site, played, back_up):
    phone, laptop = played(), played()
    restore = back_up()
    link(phone, laptop)
    phone.post("/data/delete/")
    restore("only the data folder")
    assert site.sql("SELECT count(*) FROM game_run") == [(0,)]


@pytest.mark.parametrize("had_played", [False, True])
def test_the_games_go_to_a_new_phone_that_has_since_unlinked_the_old_one(played, friend, back_up, had_played):
    old, new = played(), played() if had_played else friend()
    restore = back_up()
    link(old, new)
    games = logs_of(new)
    unlink_the_other(new)
    restore("only the data folder")
    assert is_stranger(old)
    assert logs_of(new) == games


def test_a_deletion_from_a_device_that_the_backup_never_knew_holds(site, played, friend, back_up):
    old, new = played(), friend()
    restore = back_up()
    link(old, new)
    unlink_the_other(new)
    new.post("/data/delete/")
    restore("only the data folder")
    assert site.sql("SELECT count(*) FROM game_player") == [(0,)]
    assert site.sql("SELECT player_id FROM game_device") == [(None,), (None,)]


def test_a_device_link_does_not_work_again(played, friend, back_up):
    owner = played()
    path, restore = make_link(owner), back_up()
    assert submit(friend(), path).status_code == 302
    restore()
    assert submit(friend(), path).status_code == 410


@sampled("kind", ["watch", "challenge"])
def test_a_revoked_link_stays_dead_and_one_made_again_before_a_backup_lives(played, friend, back_up, kind):
    owner, visitor = played(), friend()
    first, restore_first = owner.share(kind), back_up("first")
    owner.revoke(kind)
    second, restore_second = owner.share(kind), back_up("second")
    restore_first("only the data folder")
    assert visitor.http.get(first).status_code == 404
    restore_second()
    assert visitor.http.get(second).status_code == 200
    owner.revoke(kind)
    assert len(revocations.all_known()) == 1
    for restore, path in ((restore_second, second), (restore_first, first)):
        restore()
        assert visitor.http.get(path).status_code == 404


def test_a_name_that_the_owner_removed_stays_removed_and_banned(site, played, friend, back_up):
    rude = played("Rude Word")
    path, restore = rude.share("challenge"), back_up()
    assert "Rude Word" in friend().reads(path)
    site.manage("moderate", "--remove-name", "rude word")
    restore("only the data folder")
    assert "Rude Word" not in friend().reads(path)
    assert "has removed that name" in rude.post("/together/", name="Rude Word").text


def test_a_restore_undoes_a_mistaken_pruning(site, played, back_up):
    player = played()
    games, restore = logs_of(player), back_up()
    site.skip(days=3)
    site.manage("prune", "--inactive-days", 1)
    assert site.sql("SELECT count(*) FROM game_run") == [(0,)]
    restore()
    assert logs_of(player) == games


def test_a_damaged_list_stops_a_restore_but_no_deletion(site, played, back_up):
    player, restore = played(), back_up()
    revocations.folder_copy().write_text("damaged" * 100)
    player.post("/data/delete/")
    with pytest.raises(Exception, match=r"revocations\.db cannot be read.*Nothing was changed"):
        restore()
    restore("only the database")
    assert is_stranger(player)


@pytest.mark.storage
def test_entries_that_were_withdrawn_renamed_or_removed_stay_so(site, played, friend, back_up):
    shy, renamed, _cheat = players = [friend() for _ in range(3)]
    for player, name in zip(players, ("Shy", "Real Name", "Cheat"), strict=True):
        player.finish_daily()
        player.post(BOARD, action="post", name=name)
    restore = back_up()
    shy.post(BOARD, action="withdraw")
    renamed.post(BOARD, action="post", name="Tile Owl")
    ((entry,),) = site.sql("SELECT id FROM game_attempt WHERE name='Cheat'")
    site.manage("moderate", "--remove-entry", entry)
    restore("only the data folder")
    assert site.sql("SELECT posted, removed, name FROM game_attempt ORDER BY id") == [
        (False, False, ""),
        (True, False, ""),
        (False, True, ""),
    ]
    shy.post(BOARD, action="post", name="Shy")
    back_up()()
    assert "Shy" in " ".join(shy.board())


def test_a_name_that_was_changed_on_a_link_does_not_return(played, friend, back_up):
    owner = played("Real Name")
    path, restore = owner.share("challenge"), back_up()
    assert "Real Name" in friend().reads(path)
    owner.post(f"/runs/{owner.run}/share/", action="rename", name="Tile Owl").raise_for_status()
    assert "Tile Owl" in friend().reads(path)
    restore()
    assert "Real Name" not in friend().http.get(path).raise_for_status().text


@pytest.mark.storage
def test_a_room_keeps_its_removals_and_loses_its_replaced_names(played, friend, back_up):
    shy = friend("Real Name")
    host, others = friend(), [friend(name) for name in ("Pest", "Rude", "Sorry")]
    race = open_room(host, shy, *others)
    pest, rude, sorry = (racer(race, name) for name in ("Pest", "Rude", "Sorry"))
    restore = back_up()
    act(shy, race, "join", name="Tile Owl")
    act(host, race, "rename", racer=rude, name="Polite")
    for action, seat in (("remove", pest), ("remove", sorry), ("let-back", sorry)):
        act(host, race, action, racer=seat)
    restore("only the data folder")
    assert labels(race) == ["Player 1", "Player 3", "Sorry"]


@sampled("remaining", REMAINING, 2)
def test_a_seat_that_was_left_stays_empty_and_a_later_lock_holds(played, friend, back_up, remaining):
    host, leaver, stayer = friend(), friend("Leaver"), friend("Stayer")
    race, other = open_room(host, leaver, stayer), open_room(host, leaver)
    restore = back_up()
    act(leaver, race, "leave")
    act(host, race, "lock")
    restore(remaining)
    assert (labels(race), labels(other)) == (["Stayer"], ["Leaver"])
    assert [friend().post(room, action="join").status_code for room in (race, other)] == [400, 302]


def test_the_last_word_on_a_lock_holds_whoever_was_host_and_a_closed_room_stays_so(played, friend, back_up):
    host, heir = friend(), friend("Heir")
    locked, unlocked, closed = rooms = [open_room(host, heir) for _ in range(3)]
    code, restore = room_at(closed).race.code, back_up()
    act(host, unlocked, "lock")
    for room in (locked, unlocked):
        act(host, room, "hand-on", racer=racer(room, "Heir"))
    act(heir, locked, "lock")
    act(heir, unlocked, "unlock")
    act(host, closed, "end")
    restore("only the data folder")
    assert [friend().post(room, action="join").status_code for room in rooms] == [400, 302, 400]
    assert friend().http.get(f"/join/{code}/").status_code == 404


@pytest.mark.wide
def test_a_device_that_was_unlinked_before_the_upgrade_stays_a_stranger(site, connect, tmp_path):
    old, cookie = FORMAT_2 / "site.blockfit-backup", expected_of(FORMAT_2)["cookie"]
    token_hash = hash_token(cookie.partition("=")[2])
    with old.open("rb") as file:
        parts = list(read_backup(file))
    for row in next(part.rows for part in parts if part.table == "game_device"):
        if row[0] == token_hash:
            row[1:] = None, "", 0
    with (tmp_path / "later").open("wb") as file:
        write_backup(file, parts)
    site.empty()
    site.manage("restore", tmp_path / "later")
    site.manage("restore", "--force", old)
    assert connect(site, cookie=cookie).open()["code"] == "revoked"


@pytest.mark.storage
def test_a_deletion_reaches_a_merge_that_the_backup_caught_halfway(site, played, back_up, monkeypatch):
    phone, laptop = played(), played()
    with monkeypatch.context() as patch:
        patch.setattr(joining, "finish", lambda task: None)
        link(phone, laptop)
    restore = back_up()
    for task in take_over(Task.objects.all()):
        finish(task)
    phone.post("/data/delete/")
    restore()
    assert site.sql("SELECT count(*) FROM game_player") == [(0,)]


def test_a_deletion_while_the_site_ran_empty_holds(site, played, back_up):
    player, restore = played(), back_up()
    site.lose_database()
    player.post("/data/delete/")
    restore()
    assert site.sql("SELECT count(*) FROM game_player") == [(0,)]


def test_an_unlinked_device_that_deletes_everything_reaches_nothing_of_the_player(played, friend, back_up):
    phone, school = played(), friend()
    link(phone, school)
    path, games, restore = phone.share("watch"), logs_of(phone), back_up()
    phone.revoke("watch")
    unlink_the_other(phone)
    school.post("/data/delete/")
    restore()
    assert (logs_of(phone), friend().http.get(path).status_code) == (games, 404)


@sampled("remaining", REMAINING, 2)
def test_a_room_that_was_handed_on_stays_with_its_last_host(played, friend, back_up, remaining):
    host, ana, bo, late = friend("Host"), friend("Ana"), friend("Bo"), friend("Late")
    once, twice, to_newcomer, kept = rooms = [open_room(host, ana, bo) for _ in range(4)]
    restore = back_up()
    act(host, once, "hand-on", racer=racer(once, "Ana"))
    act(host, twice, "hand-on", racer=racer(twice, "Ana"))
    act(ana, twice, "lock")
    act(ana, twice, "hand-on", racer=racer(twice, "Bo"))
    act(late, to_newcomer, "join", name="Late")
    act(host, to_newcomer, "hand-on", racer=racer(to_newcomer, "Late"))
    restore(remaining)
    assert [room_at(room).race.locked for room in rooms] == [False, True, False, False]
    hosted = [
        [room for room in rooms if player.post(room, action="unlock").status_code == 302]
        for player in (host, ana, bo)
    ]
    assert hosted == [[kept], [once], [twice]]
