"""The map, and the game page on the journey's puzzles, on endless ones and on links."""

import io
import re

import pytest
from PIL import Image

from tests.server.forms import export, link, upload
from tests.support.friend import words
from tests.support.puzzles import (
    PUZZLES,
    address_of,
    code_of,
    data_in,
    marks_on_map,
    play_at,
    solution_of,
)
from tests.support.setups import play_setup, two_gaps

LONG = next(puzzle for puzzle in PUZZLES if len(puzzle["solution"]) > 1)


def solve(client, puzzle, *first):
    play_at(client, address_of(puzzle), [*first, *solution_of(puzzle)])


def solved(client):
    return {puzzle: mark for puzzle, mark in marks_on_map(client).items() if mark}


def marked_address(client):
    (address,) = re.findall(
        r'href="([^"]+)" data-puzzle="[^"]+" aria-current', client.http.get("/puzzles/").text
    )
    return address


def test_the_map_lists_every_puzzle_in_order_and_each_opens_and_leads_to_the_next(site, friend):
    player, players = friend(), site.sql("SELECT count(*) FROM game_player")
    assert list(marks_on_map(player).items()) == [(puzzle["id"], "") for puzzle in PUZZLES]
    abouts = [puzzle["about"] for puzzle in data_in(player, "/offline/puzzle/")["journey"].values()]
    addresses = [marked_address(player), *(about["next"] for about in abouts)]
    assert addresses == [*map(address_of, PUZZLES), None]
    assert [about["id"] for about in abouts if about["isFirst"]] == [PUZZLES[0]["id"]]
    for puzzle, about in list(zip(PUZZLES, abouts, strict=True))[::7]:
        boot = data_in(player, address_of(puzzle))
        assert (boot["session"]["edition"], boot["session"]["setup"]) == (puzzle["edition"], puzzle["setup"])
        chapter = boot["puzzle"].pop("chapter")
        assert boot["puzzle"] | {"chapter": about["chapter"]} == about
        assert chapter.items() >= about["chapter"].items()
        assert about["title"] and about["sentence"]
    assert site.sql("SELECT count(*) FROM game_player") == players


def test_a_first_try_has_the_better_mark_and_neither_mark_is_ever_lost(friend):
    player, (first, second, third) = friend(), PUZZLES[:3]
    solve(player, first)
    player.play(["undo", "hint", "restart"])
    solve(player, second, "hint")
    play_setup(player, solution_of(second), second["setup"], edition=second["edition"])
    play_at(player, address_of(third), ["hint"])
    assert solved(player) == {first["id"]: "first-try", second["id"]: "solved"}
    assert solved(friend()) == {}


def test_the_journey_marks_the_first_unsolved_puzzle_from_the_one_last_played(site, friend):
    player = friend()
    for puzzle, following in (
        (PUZZLES[20], PUZZLES[21]),
        (PUZZLES[0], PUZZLES[1]),
        (PUZZLES[-1], PUZZLES[1]),
    ):
        site.skip(seconds=1)
        solve(player, puzzle)
        assert marked_address(player) == address_of(following)


def test_an_unfinished_try_is_resumed_and_is_known_by_its_runs_address_and_in_history(friend):
    player = friend()
    play_at(player, address_of(LONG), solution_of(LONG)[:1])
    boot = data_in(player, address_of(LONG))
    assert (boot["session"]["run"], boot["session"]["seq"]) == (player.run, 1)
    assert data_in(player, f"/runs/{player.run}/")["puzzle"] == boot["puzzle"]
    assert words(boot["puzzle"]["title"]) in player.reads("/runs/")


def test_marks_come_with_an_import_and_with_a_linked_device(friend):
    player, importer, other = friend(), friend(), friend()
    solve(player, PUZZLES[0])
    solve(other, PUZZLES[1], "hint")
    upload(importer, export(player).content).raise_for_status()
    assert solved(importer) == {PUZZLES[0]["id"]: "first-try"}
    link(player, other)
    assert solved(other) == {PUZZLES[0]["id"]: "first-try", PUZZLES[1]["id"]: "solved"}


def test_a_link_opens_its_puzzle_for_anyone_and_counts_for_the_journey(friend):
    boot = data_in(friend(), f"/puzzles/shared/{code_of(two_gaps())}/")
    assert (boot["session"]["setup"], boot["puzzle"]["source"]) == (two_gaps(), "shared")
    player, puzzle = friend(), next(puzzle for puzzle in PUZZLES if puzzle["edition"] == "classic")
    address = f"/puzzles/shared/{code_of(puzzle['setup'])}/"
    play_at(player, address, solution_of(puzzle))
    assert data_in(player, address)["puzzle"]["id"] == puzzle["id"]
    assert solved(player) == {puzzle["id"]: "first-try"}


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("no-such-puzzle", "No such puzzle"),
        ("shared", "link is damaged"),
        (f"shared/{code_of(two_gaps())[:-3]}", "link is damaged"),
        ("shared/<b>%00", "link is damaged"),
    ],
)
def test_a_wrong_address_says_what_is_wrong_and_leads_to_the_map(friend, path, says):
    response = friend().http.get(f"/puzzles/{path}/", follow_redirects=True)
    assert response.status_code == 404
    assert says in words(response.text)
    assert 'class="button primary" href="/puzzles/"' in response.text


def test_the_first_gem_puzzles_say_how_a_gem_is_collected(friend):
    gems = [puzzle for puzzle in PUZZLES if puzzle["setup"]["goal"]["kind"] == "collect"]
    for puzzle in gems[:2]:
        about = data_in(friend(), address_of(puzzle))["puzzle"]
        assert about["sentence"] == "To collect a gem, clear its row or its column."


def test_a_shared_puzzle_has_a_puzzles_title_and_a_picture_of_its_board(site, friend):
    chat_app, pictures = friend(), []
    gem = {"kind": "collect", "squares": [[0, 1]]}
    for setup, goal in ((two_gaps(), "Clear 1 line"), (two_gaps(goal=gem), "Collect 1 gem")):
        address = f"/puzzles/shared/{code_of(setup)}/"
        page = chat_app.http.get(address).text
        assert "<title>Puzzle · Block Fit</title>" in page
        assert f'property="og:title" content="Puzzle · {goal}"' in page
        assert re.search(f'property="og:image" content="http[^"]+{address}board.png"', page)
        pictures.append(Image.open(io.BytesIO(chat_app.http.get(f"{address}board.png").content)))
    plain, with_gem = ([each.getpixel((82 + 52 * col, 82)) for col in range(10)] for each in pictures)
    assert plain[0] == plain[3] != plain[9] == plain[8]
    assert [col for col in range(10) if plain[col] != with_gem[col]] == [1]
    assert "<title>Finish a line\u00a0·\u00a01 · " in chat_app.http.get(address_of(PUZZLES[0])).text
    assert chat_app.http.get(f"{address[:-2]}/board.png").status_code == 404


def test_looking_at_puzzles_makes_no_player(site, friend):
    tables = [f"SELECT count(*) FROM game_{name}" for name in ("player", "device", "run")]
    stranger, before = friend(), [site.sql(table) for table in tables]
    link_to = f"shared/{code_of(two_gaps())}/"
    for path in ("", "endless/", "endless/standing/", f"{PUZZLES[0]['id']}/", link_to, f"{link_to}board.png"):
        assert stranger.http.get(f"/puzzles/{path}").status_code == 200
    assert [site.sql(table) for table in tables] == before


def test_the_offline_copies_hold_the_whole_journey_and_nobodys_marks(friend):
    player = friend()
    solve(player, PUZZLES[0])
    assert marks_on_map(player, "/offline/puzzles/") == {puzzle["id"]: "" for puzzle in PUZZLES}
    boot = data_in(player, "/offline/puzzle/")
    assert list(boot["journey"]) == [puzzle["id"] for puzzle in PUZZLES]
    revisions = {edition["revision"] for edition in boot["editions"]}
    assert {puzzle["code"][:16] for puzzle in boot["journey"].values()} <= revisions
