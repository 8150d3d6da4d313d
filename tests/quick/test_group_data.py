"""Groups under export, import, merging, deletion, restore, pruning, `verify` and the site's owner."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from game.owner.barring import set_bar
from game.players.deletion import begin_deletion
from game.store.site import revocations
from tests.server.forms import export, link, make_link, said, upload
from tests.support.groups import make_group
from tests.support.owner import SiteOwner


@pytest.fixture(autouse=True)
def ends_sound(site):
    site.empty()
    yield
    assert "everything matches" in site.manage("verify").stdout


@pytest.fixture
def back_up(site, tmp_path):
    def make():
        site.manage("backup", tmp_path / "backup")
        return lambda: site.manage("restore", "--force", tmp_path / "backup")

    return make


def test_an_export_lists_the_players_own_places_and_lets_nobody_in(server, friend):
    group, other = make_group(server, friend), friend()
    ben = group.members[1]
    ben.finish_daily()
    file = export(ben)
    (saved,) = file.json()["together"]["groups"]
    assert (saved["title"], saved["name"], saved["leader"]) == ("The Parks", "Ben", False)
    assert not any(secret in file.text for secret in (group.token, group.invitation.split("/")[2], '"Cai"'))
    upload(other, file.content).raise_for_status()
    assert other.http.get(group.path).status_code == 404 and group.names == ["Ann", "Ben", "Cai"]


@pytest.mark.storage
@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_two_members_who_are_one_player_keep_the_older_place_and_the_lead(server, friend, order):
    group = make_group(server, friend)
    group.change("hand-on", member=3)
    link(*(group.members[index] for index in order))
    assert (group.names, group.leader_name, group.rows("number")) == (["Ann", "Ben"], "Ann", [1, 2])
    assert all(each.http.get(group.path).status_code == 200 for each in group.members)


def test_a_removal_follows_a_link_unless_the_leader_has_left_them_in(server, friend):
    group, fresh = make_group(server, friend, 4), friend("Fresh")
    _, ben, cai, dev = group.members
    for number in (2, 3):
        group.change("remove", member=number)
    link(fresh, ben)
    assert fresh.post(group.invitation, action="join", name="Zoe").status_code == 403
    link(cai, dev)
    assert group.names == ["Ann", "Dev"] and cai.http.get(group.path).status_code == 200


def test_a_link_asks_before_it_takes_the_groups_of_someone_who_never_played(server, friend):
    group, other = make_group(server, friend, 1, kind="class"), friend("Other")
    assert group.leader.post(make_link(other), whose="ask").status_code == 200
    assert other.http.get(group.path).status_code == 404


def test_deletion_removes_every_name(server, friend):
    group = make_group(server, friend)
    group.change("remove", member=3)
    for player in (group.leader, group.members[2]):
        player.post("/data/delete/")
    assert (group.rows("name"), group.leader_name) == (["", "Ben", ""], "Ben")
    assert server.sql("SELECT * FROM game_removal") == []


@pytest.mark.storage
def test_a_restore_undoes_nothing_that_was_taken_back(server, friend, back_up):
    group, ended = make_group(server, friend, 6), make_group(server, friend, 2)
    latecomer, old_invitation = friend("Late"), group.invitation
    group.change("remove", member=6)
    restore = back_up()
    group.add(latecomer, "Late")
    group.leave(group.members[1])
    for action, number in [
        ("remove", 3),
        ("remove", 7),
        ("let-back", 6),
        ("new-invitation", 0),
        ("hide-table", 0),
    ]:
        assert group.change(action, member=number).status_code == 302
    group.change("move", member=4, newer=5)
    group.change("hand-on", member=6)
    ended.change("end")
    restore()
    assert (group.names, group.leader_name, ended.rows("id")) == (["Ann", "Dev", "Fay"], "Fay", [])
    statuses = [each.http.get(group.path).status_code for each in group.members]
    assert statuses == [200, 404, 404, 404, 200, 200, 404]
    assert (
        group.invitation != old_invitation
        and len(server.sql("SELECT id FROM game_group WHERE hides_table")) == 1
    )
    for removed in (group.members[2], latecomer):
        assert removed.post(group.invitation, action="join", name="Zoe").status_code == 403


@pytest.mark.parametrize("is_lost", [False, True], ids=["over the database", "with the database lost"])
def test_a_restore_keeps_new_names_and_brings_back_none_that_was_replaced(server, friend, back_up, is_lost):
    group, other = make_group(server, friend, 5, title="Turnips"), make_group(server, friend, 1)
    group.change("remove", member=5)
    restore = back_up()
    group.change("title", title="Swedes")
    group.change("name", by=group.members[3], name="D")
    group.change("let-back", member=5)
    for number, name in ((2, "Benjamin"), (3, "Kai"), (3, "Cai"), (5, "Eve")):
        group.change("rename", member=number, name=name)
    group.change("remove", member=5)
    for title in ("The Larks", "The Parks"):
        other.change("title", title=title)
    if is_lost:
        server.lose_database()
    restore()
    group.change("let-back", member=5)
    new, numbers = ["Ann", "Benjamin", "Cai", "D", "Eve"], ["Ann", "Player 2", "Cai", "Player 4", "Player 5"]
    assert (group.names, "Swedes" in group.leader.reads(group.path)) == (
        numbers if is_lost else new,
        not is_lost,
    )
    assert not re.search(b"Benjamin|Swedes", revocations.folder_copy().read_bytes())
    assert "Turnips" not in group.leader.reads(group.path) and "The Parks" in other.leader.reads(other.path)


@pytest.mark.sqlite_only
def test_a_restore_replaces_a_database_whose_text_is_damaged(server, friend, back_up):
    group = make_group(server, friend, 2)
    SiteOwner(server)
    restore = back_up()
    for table, column in (("game_member", "name"), ("game_owneraction", "detail")):
        server.sql(f"UPDATE {table} SET {column}=CAST(x'ff' AS text)")
    restore()
    assert group.names == ["Ann", "Ben"]


def test_a_restore_keeps_the_last_look_at_the_news(server, friend, back_up):
    ann = make_group(server, friend, 2).leader
    ann.reads("/together/")
    back_up()()
    assert ann.http.get("/together/news/").json()["count"] == 0


@pytest.mark.storage
@pytest.mark.parametrize("going", ["deletion", "bar"])
def test_a_player_who_goes_locks_all_their_groups_before_any_race(server, friend, going):
    """A leader's change locks the group and then its races, so the other order could deadlock."""
    ben = friend()
    for group in (make_group(server, friend, 1), make_group(server, friend, 1)):
        group.add(ben, "Ben")
        assert ben.post(f"{group.path}rooms/").status_code == 302
    player_id = group.rows("player_id")[1]
    with transaction.atomic(), CaptureQueriesContext(connection) as made:
        (begin_deletion if going == "deletion" else set_bar)(player_id)
        transaction.set_rollback(True)
    reads = (re.match(r'SELECT .*? FROM "game_(group|race)" WHERE (.*)', each["sql"]) for each in made)
    table, condition = next(each for each in reads if each).groups()
    assert table == "group" and re.match(r'"game_group"."id" IN \(\d+, \d+\)', condition)


def test_a_place_moved_to_a_device_that_the_backup_lacks_can_be_moved_again(server, friend, back_up):
    group = make_group(server, friend, 2, kind="class")
    restore = back_up()
    new = group.add(friend(), "Benny")
    group.change("move", member=2, newer=3)
    restore()
    assert group.members[1].http.get(group.path).status_code == 404
    group.add(new, "Benny")
    group.change("move", member=2, newer=3)
    assert group.names == ["Ann", "Ben"] and new.http.get(group.path).status_code == 200


@pytest.mark.storage
def test_pruning_takes_empty_groups_and_spares_members_while_their_group_plays(server, friend):
    active, empty = make_group(server, friend, 2, kind="class"), make_group(server, friend, 1)
    empty.leave(empty.leader)
    server.skip(days=40)
    server.manage("prune")
    assert (active.names, empty.rows("id")) == (["Ann", "Ben"], [])
    active.members[1].finish_daily()
    server.manage("prune", "--inactive-days", "30")
    assert active.names == ["Ann", "Ben"]


@pytest.mark.parametrize(
    ("column", "wrong", "right", "problem"),
    [("is_leader", "TRUE", "FALSE", "has 2 leaders"), ('"left"', "5", "0", "has left, but keeps a player")],
)
def test_verify_finds_a_damaged_place(server, friend, column, wrong, right, problem):
    make_group(server, friend, 2)
    server.sql(f"UPDATE game_member SET {column}={wrong} WHERE number=2")
    found = server.manage("verify", check=False)
    assert problem in found.stdout + found.stderr
    server.sql(f"UPDATE game_member SET {column}={right} WHERE number=2")


def test_a_barred_player_is_out_of_every_group_until_the_bar_is_lifted(server, friend):
    group, other = make_group(server, friend), make_group(server, friend, 1)
    ben, player = group.members[1], str(group.rows("player_id")[1])
    server.manage("moderate", "--bar", player)
    assert group.names == ["Ann", "Cai"] and "Ben" not in group.leader.reads(f"{group.path}settings/")
    assert group.change("let-back", member=2).status_code == 410
    for path in ("/groups/", other.invitation, group.invitation):
        assert "barred" in said(ben.post(path, action="join", title="Mine", name="Ben"))
    server.manage("moderate", "--lift-bar", player)
    assert group.names == ["Ann", "Ben", "Cai"]


def test_removed_names_and_refused_words_reach_groups(server, friend):
    group = make_group(server, friend, title="Turnip club")
    server.manage("moderate", "--remove-name", "Ben")
    server.manage("moderate", "--add-word", "turnip")
    assert group.names == ["Ann", "Player 2", "Cai"] and "Turnip" not in group.leader.reads(group.path)
    assert "removed that name" in said(group.change("rename", member=2, name="ben"))
    assert "not allowed" in said(group.change("title", title="TURNIPS"))


def test_the_owner_gives_a_leader_removes_a_title_and_ends_a_group(server, friend, back_up):
    group, owner = make_group(server, friend, kind="class"), SiteOwner(server)
    group.leader.post("/data/delete/")
    assert "The Parks 2 players · Needs a leader" in owner.reads()
    (page,) = owner.links(*owner.found("Cai"), r"/owner/groups/\d+/")
    assert group.token not in owner.http.get(page).text and group.members[1].http.get(page).status_code == 403
    restore = back_up()
    owner.confirm(f"{page}leader/3/")
    owner.confirm(f"{page}remove-name/")
    restore()
    assert group.leader_name == "Cai" and "Parks" not in group.members[1].reads(group.path)
    owner = SiteOwner(server)
    owner.confirm(f"{page}end/")
    assert "There are no groups." in owner.reads("/owner/groups/")
    assert "Ended a group" in owner.reads("/owner/record/")
