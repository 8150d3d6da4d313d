"""Names in a room, and a results file that opens in any country's spreadsheet."""

import csv
import io
import re

import openpyxl
import pytest

from game.together.race.store.friendly_names import friendly_name
from tests.server.forms import export, said
from tests.support.room_actions import act, labels, open_room, play_round, racer, results

NAMES = ["007", "3-1", "=x", "{=1+1}", "1e5", "März 3", "WAHR", "http://a.test", 'a,"=1";+2', "李雷", "Jo-Jo"]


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


@pytest.fixture
def room(site, friend):
    host, players = friend(), [friend() for _ in NAMES]
    race = open_room(host, seats=20)
    for player, name in zip(players, NAMES, strict=True):
        act(player, race, "join", name=name)
    play_round(site, host, race, {players[0]: 2})
    return host, race


def shown(cell):
    """What a spreadsheet shows for a cell that is text, or a formula of nothing but joined constants."""
    if not cell.startswith("="):
        return cell
    assert re.fullmatch(r'="([^"]|"")*"(&"([^"]|"")*")*', cell)
    return "".join(part.replace('""', '"') for part in re.findall(r'"((?:[^"]|"")*)"', cell))


def test_the_workbook_has_names_as_text_and_scores_as_numbers(room, friend):
    host, race = room
    for language in ("ar", "de", "es", "fr", "ja", "pt-br", "ru", "zh-hans", "en"):
        file = host.http.get(f"{race}results.xlsx", headers={"Accept-Language": language})
        heading, *rows = openpyxl.load_workbook(io.BytesIO(file.content)).active.rows
        assert [(row[1].value, row[1].data_type) for row in rows] == [(name, "s") for name in NAMES]
    assert file.headers["Content-Disposition"].endswith('.xlsx"')
    assert [cell.value for cell in heading] == ["Place", "Name", "Round 1", "Total"]
    numbers = [[cell.value for cell in (place, *scores)] for place, _name, *scores in rows]
    assert numbers == [[place, *scores] for place, _name, *scores in results(host, race)]
    assert f"{race}results.xlsx" in host.http.get(race).text
    assert friend().http.get(f"{race}results.xlsx").status_code == 403


def test_the_csv_has_semicolons_and_constants_where_a_comma_marks_decimals(room):
    host, race = room
    for language in ("de", "es", "fr", "pt-br", "ru"):
        file = host.http.get(f"{race}results.csv", headers={"Accept-Language": language})
        lines = file.content.decode("utf-8-sig").splitlines()
        heading, *rows = csv.reader(lines, delimiter=";")
        assert {len(row) for row in (heading, *rows)} == {4}
        assert [shown(row[1]) for row in rows] == NAMES
        assert [row[1] for row in rows if not row[1].startswith("=")] == ["http://a.test", "李雷", "Jo-Jo"]
        split_at_commas = [cell for row in csv.reader(lines) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in split_at_commas)
