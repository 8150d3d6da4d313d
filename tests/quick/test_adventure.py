"""The adventure's map, its stars, and what groups see of it."""

import re

import pytest

from game.adventure.stages.worlds import adventure
from tests.server.forms import export, link, upload
from tests.server.helpers import differences
from tests.support.friend import words
from tests.support.groups import make_group
from tests.support.puzzles import PUZZLES, address_of, data_in, marks_on_map, play_at
from tests.support.set_puzzles import set_puzzles
from tests.support.setups import SOLUTION, play_setup
from tests.support.stages import quick_seeds, stage_ids, stage_setup, stars_of, win, winning_move

FIRST, SECOND, THIRD = stage_ids()[:3]


def lead_of(player):
    (address,) = re.findall(r'class="button primary" href="([^"]+)"', player.http.get("/puzzles/").text)
    return address


def news_of(player):
    return re.findall(r"finished a world of the adventure: (\w+)", player.http.get("/together/").text)


def test_the_map_lists_every_stage_in_order_and_each_opens_as_it_does_offline(site, friend):
    player, players = friend(), site.sql("SELECT count(*) FROM game_player")
    links = re.findall(r'<a href="([^"]+)" data-stage="([^"]+)"', player.http.get("/adventure/").text)
    assert [stage for _address, stage in links] == stage_ids()
    offline = data_in(player, "/offline/stage/")
    for address, stage in links[::7]:
        boot, kept = data_in(player, address), offline["stages"][stage]
        assert boot["session"]["setup"] == kept["setup"]
        assert kept["setup"]["stage"]["id"] == stage and "pieces" not in kept["setup"]
        assert boot["puzzle"].items() >= (offline["puzzle"] | kept["about"]).items()
        assert boot["puzzle"]["world"] in offline["worlds"]
    assert player.http.get("/adventure/nowhere/").status_code == 404
    assert site.sql("SELECT count(*) FROM game_player") == players


def test_a_stage_resumes_until_it_ends_and_then_gets_another_deal(site, friend):
    player, address = friend(), f"/adventure/{FIRST}/"
    first = data_in(player, address)["session"]
    assert data_in(player, address)["session"]["seed"] == first["seed"]
    play_at(player, address, ["hint"])
    assert data_in(player, address)["session"]["run"] == first["run"]
    assert data_in(player, f"/runs/{first['run']}/")["puzzle"]["id"] == FIRST
    site.sql("""UPDATE game_run SET "over"=true WHERE uuid=%s""", [first["run"]])
    again = data_in(player, address)["session"]
    assert (again["setup"], again["seq"]) == (first["setup"], 0)
    assert again["seed"] != first["seed"] and again["run"] != first["run"]
    site.empty()


@pytest.mark.parametrize(("hints", "stars"), [(0, 3), (1, 2), (2, 2), (3, 1)])
def test_a_hint_costs_a_move(friend, hints, stars):
    player = friend()
    win(player, FIRST, *["hint"] * hints)
    assert stars_of(player) == {FIRST: stars}


def test_a_move_taken_back_counts_and_known_pieces_earn_one_star(friend):
    player, setup = friend(), stage_setup(FIRST)
    seeds = quick_seeds(setup)
    seed = next(seeds)
    elsewhere = (winning_move(setup, seed)[0], 3, 0)
    win(player, SECOND, elsewhere, "undo")
    win(player, FIRST, elsewhere, "restart", seed=seed)
    win(player, FIRST, seed=seed)
    assert stars_of(player) == {FIRST: 1, SECOND: 2}
    win(player, FIRST, seed=next(seeds))
    player.play(["undo", "restart"])
    assert stars_of(player) == {FIRST: 3, SECOND: 2}


def test_stars_outlast_a_redraw_a_merge_an_import_and_pruning(server, client, connect):
    phone, elsewhere = connect(server), connect(server)
    win(client, FIRST, "hint")
    win(client, "since-removed")
    win(phone, FIRST, stars=(9, 8))
    win(phone, SECOND, "hint")
    link(client, phone)
    server.sql("UPDATE game_run SET created=1,touched=1")
    server.manage("prune")
    upload(elsewhere, export(client).content)
    assert stars_of(client) == stars_of(phone) == stars_of(elsewhere) == {FIRST: 3, SECOND: 2}
    session = client.open(client.run)
    assert data_in(client, f"/runs/{client.run}/")["puzzle"]["title"] == "Adventure"
    assert differences(server, session) == []
    server.sql("UPDATE game_run SET solved=1 WHERE uuid=%s", [client.run])
    assert "solved is 1, but the log gives 3" in differences(server, session)[0]
    server.empty()


def test_history_names_a_stage_and_nothing_else_counts_it(friend):
    player = friend()
    win(player, FIRST)
    history = player.http.get("/runs/").text
    assert f"Garden\u00a0·\u00a0{adventure().stages[0].name}" in history and "3 stars" in history
    assert not any(marks_on_map(player).values())
    record = player.open(player.run)["record"]
    assert (record["best"], record["finished"], record["stars"]) == (0, 0, [])


def test_a_shared_stage_is_not_called_a_puzzle(friend):
    player = friend()
    win(player, FIRST)
    watch = player.share("watch")
    for path in (watch, f"/runs/{player.run}/share/", "/your-links/"):
        main = re.search(r"<main.*</main>", player.http.get(path).text, re.S)[0]
        words = re.sub(r"<[^>]*>", " ", main)
        assert "Adventure" in words and "puzzle" not in words.lower(), path
    assert player.http.get(f"{watch}board.png").status_code == 200


def test_puzzles_leads_to_a_set_puzzle_then_the_next_stage_then_the_journey(site, friend):
    group = make_group(site, friend, 2)
    player = group.members[1]
    assert lead_of(player) == f"/adventure/{FIRST}/"
    win(player, SECOND)
    assert lead_of(player) == f"/adventure/{THIRD}/"
    path = set_puzzles(group)
    assert lead_of(player).startswith(path)
    assert lead_of(group.leader) == f"/adventure/{FIRST}/"
    group.leave(player)
    seed = next(quick_seeds(stage_setup(FIRST)))
    for stage in stage_ids():
        win(player, stage, seed=seed)
    assert lead_of(player) == address_of(PUZZLES[0])


@pytest.mark.storage
def test_a_group_sees_a_members_worlds_and_hears_once_of_a_finished_one_unless_hidden(site, friend):
    group = make_group(site, friend)
    leader, player, other = group.members
    *others, last = (stage.id for stage in adventure().worlds[0].stages)
    assert "how far you are in the adventure" in friend().http.get(group.invitation).text
    for stage in others:
        win(player, stage)
    page = f"{group.path}members/2/"
    assert 'data-member-world="garden" data-won="9" data-stars="27"' in other.http.get(page).text
    assert news_of(other) == []
    win(player, last)
    win(player, FIRST)
    assert (news_of(other), news_of(player)) == (["Garden"], [])
    assert news_of(group.add(friend(), "Dev")) == []
    site.sql("UPDATE game_group SET hides_table=true")
    assert "data-member-world" not in other.http.get(page).text
    assert (news_of(other), news_of(leader)) == ([], ["Garden"])


def test_you_says_how_far_a_player_has_come_who_has_played_no_game(client):
    def you():
        return words(client.http.get("/you/").text)

    assert "Your first game is waiting" in you()
    play_setup(client, SOLUTION)
    assert ("1 solved" in you(), "stages won" in you(), "is waiting" in you()) == (True, False, False)
    win(client, FIRST)
    assert "Adventure 1 of 60 stages won Puzzles 1 solved" in you()
    assert "I have a key" not in you()


def test_only_the_chapter_with_the_next_puzzle_is_unfolded(client):
    play_at(client, address_of(PUZZLES[12]), ["hint"])
    page = client.http.get("/puzzles/").text
    assert re.findall(r'<details open>.*?data-puzzle="([^"]+)"', page, re.S) == [PUZZLES[12]["id"]]
