"""A room's results open in columns, with every name as it was given, in any country's spreadsheet."""

import csv
import io
import re

import openpyxl
import pytest

from tests.support.room_actions import act, open_room, play_round, results

NAMES = ["007", "3-1", "=x", "{=1+1}", "1e5", "März 3", "WAHR", "http://a.test", 'a,"=1";+2', "李雷", "Jo-Jo"]
NAMES += ["<r>&</r>", "_x0041_"]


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
