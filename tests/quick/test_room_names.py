"""Names in a room, and in its results file."""

import csv

import pytest

from game.together.race.store.friendly_names import friendly_name
from tests.server.forms import export, said
from tests.support.room_actions import act, labels, open_room, play_round, racer, results


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Sam", "sam", "S\u200dam"], ["Sam", "sam (2)", "S\u200dam (3)"]),
        (["Sam", "Sam", "Sam (2)"], ["Sam", "Sam (2)", "Sam (2) (2)"]),
        (["Sam(2)", "Sam", "Sam"], ["Sam(2)", "Sam", "Sam (3)"]),
        ([None, "Player 1", "A player who left"], ["Player 1", "Player 1 (2)", "A player who left (2)"]),
        (["राम", "रमा"], ["राम", "रमा"]),
    ],
)
def test_no_two_are_shown_alike(friend, typed, shown):
    host = friend()
    race = open_room(host, *map(friend, typed))
    assert labels(race) == shown
    act(host, race, "start")
    assert labels(race) == shown


def test_sam_2_stays_sam_2_when_sam_deletes_their_data(site, friend):
    host, first = friend(), friend("Sam")
    race = open_room(host, first, friend("Sam"))
    play_round(site, host, race, {})
    first.post("/data/delete/")
    assert labels(race) == ["A player who left", "Sam (2)"]


def test_a_replaced_name_cannot_come_back_in_that_room_or_its_rematch(site, friend):
    host, rude, copycat = friend(), friend("Rude"), friend()
    race = open_room(host, rude, copycat)
    act(host, race, "rename", racer=racer(race, "Rude"), name="Robin")
    assert (labels(race), export(rude).json()["together"]["name"]) == (["Robin", "Player 2"], "Rude")
    assert said(copycat.post(race, name="r u d e!")) == "The host has replaced that name. Choose another."
    copycat.post("/together/", name="RUDE")
    act(rude, race, "leave")
    act(rude, race, "join")
    play_round(site, host, race, {})
    assert labels(race) == ["Player 2", "Player 3"]
    following = act(host, race, "rematch")
    act(rude, race, "rematch")
    assert (labels(following), labels(open_room(host, rude))) == (["Player 3"], ["Rude"])


def test_renaming_one_of_two_sams_leaves_the_other_and_takes_nobodys_label(friend):
    host = friend()
    race = open_room(host, friend("Sam"), friend("Sam"), friend("Kim"))
    chosen = racer(race, "Sam (2)")
    for _ in range(2):
        act(host, race, "rename", racer=chosen, name="Kim")
    assert labels(race) == ["Sam", "Kim (2)", "Kim"]
    assert "up to 24" in said(host.post(race, action="rename", racer=chosen, name="x" * 25))
    act(host, race, "rename", racer=chosen, name="")
    assert labels(race)[1].isalpha()
    assert labels(race)[::2] == ["Sam", "Kim"]


def test_a_room_with_friendly_names_shows_no_typed_one(friend):
    host, player = friend(), friend("Own")
    race = open_room(host, friendly_names="on")
    act(player, race, "join", name="Typed")
    (given,) = labels(race)
    assert given not in ("Own", "Typed", "Player 1")
    assert export(player).json()["together"]["name"] == "Own"


def test_friendly_names_repeat_only_when_all_are_used():
    given = []
    for _ in range(100):
        given.append(friendly_name(given))
    assert len(set(given[:50])) == len(set(given[50:])) == 50


def test_the_file_has_a_header_any_script_and_no_formula(site, friend):
    plain = ["محمد", "李雷 😀", 'a,"b"', "Jo-Jo"]
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1", "\t=2", "\u200d=3", "a;=1+1;", 'b;"=1', "c,=1"]
    host = friend()
    race = open_room(host, *map(friend, plain + formulas), seats=20)
    play_round(site, host, race, {})
    file = host.http.get(f"{race}results.csv")
    assert file.content.startswith(b"\xef\xbb\xbfPlace,Name,Round 1,Total\r\n")
    assert file.headers["content-type"] == "text/csv; charset=utf-8"
    assert file.headers["content-disposition"].startswith('attachment; filename="blockfit-race-')
    names = [row[1] for row in results(host, race)]
    assert names == [
        *plain,
        "'=1+1",
        "'+1",
        "'-1",
        "'@SUM(A1)",
        "'\uff1d1",
        "'=2",
        "'\u200d=3",
        "a;'=1+1;",
        "b;'\"=1",
        "c,=1",
    ]
    cells = [cell for row in csv.reader(file.text.splitlines(), delimiter=";") for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_the_file_is_the_hosts_or_without_one_any_racers(friend):
    host, player, stranger = friend(), friend(), friend()
    hosted, quick = open_room(host, player), host.open_lobby(player)

    def answers(race):
        return [each.http.get(f"{race}results.csv").status_code for each in (host, player, stranger)]

    assert (answers(hosted), answers(quick), answers("/race/none/")) == (
        [200, 403, 403],
        [200, 200, 403],
        [404] * 3,
    )
