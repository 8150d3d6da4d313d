"""Joining a room by its code, and the limits on guessing one."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from game.codes import LONGEST_TYPED
from game.limits import allowances
from game.together.race.store import codes
from tests.server.forms import said
from tests.support.editions import ROOT
from tests.support.room_actions import act, begin_round, open_room, play_round, room_at

WRONG = "/join/AAAAAA/"
ELSEWHERE = "203.0.113.7"


@pytest.fixture(autouse=True)
def no_allowance_grows_back(monkeypatch):
    monkeypatch.setattr(allowances, "time", SimpleNamespace(monotonic=lambda: 0))


def address_of(race):
    return f"/join/{room_at(race).race.code}/"


def browser_at(address):
    return Client(headers={"Host": "localhost"}, REMOTE_ADDR=address)


def use_up(address):
    """Leaves it two wrong codes."""
    assert allowances.codes_per_address.take(address, allowances.codes_per_address.most - 2)


def test_a_code_leads_to_its_room_however_it_is_typed(friend):
    race, pupil = open_room(friend()), friend()
    code = room_at(race).race.code
    wide = "".join(chr(ord(mark) + 0xFEE0) for mark in code)
    for typed in (code, code.lower(), f" {code[:3]} {code[3:]} ", f"{code[:3]}-{code[3:]}", wide):
        for response in (
            pupil.http.get(f"/join/{typed}/"),
            pupil.http.get("/join/", params={"code": typed}),
            pupil.post("/join/", code=typed),
        ):
            assert response.headers["location"] == race
    assert room_at(race).entrants == []


def test_a_code_is_read_with_other_digits_and_a_pasted_link_leads_to_its_room(site, friend):
    race, pupil = open_room(friend()), friend()
    site.sql("UPDATE game_race SET code='34C79F' WHERE token=%s", [race.split("/")[2]])
    for typed in (
        "٣٤c٧٩f",
        "۳۴C ۷۹F",
        f"https://games.example/blocks{race}",
        f"Come and play (http://192.168.1.20:8000{race}screen/)!",
        "https://games.example/join/34c79f/",
    ):
        assert pupil.http.get("/join/", params={"code": typed}).headers["location"] == race
    assert pupil.http.get("/join/", params={"code": "https://games.example/race/none/"}).status_code == 404


@pytest.mark.parametrize("typed", ["AAAAAA", "---", "\x00", '"><b>', "é" * 5_000, "../x"], ids=range(6))
def test_a_wrong_code_is_explained_and_stays_in_the_field(site, friend, typed):
    open_room(friend())
    site.sql("UPDATE game_race SET code=''")
    page = friend().http.get("/join/", params={"code": typed})
    assert (page.status_code, said(page)[:27]) == (404, "No open room has that code.")
    kept = typed[:LONGEST_TYPED].replace('"', "&quot;").replace(">", "&gt;").replace("<", "&lt;")
    assert f'name="code" value="{kept}"' in page.text


def test_the_empty_page_has_a_field_and_no_complaint(friend):
    page = friend().http.get("/join/").raise_for_status().text
    assert 'name="code" value=""' in page
    assert "card problem" not in page


def test_a_code_counts_until_the_last_round_ends_and_is_then_freed(site, friend):
    host, pupil = friend(), friend()
    race, called_off = open_room(host, friend(), friend(), rounds=2), open_room(host)
    address, closed = address_of(race), address_of(called_off)
    act(host, called_off, "end")
    assert pupil.http.get(closed).status_code == 404
    play_round(site, host, race, {})
    site.manage("prune")
    assert (pupil.http.get(address).status_code, room_at(called_off).race.code) == (302, "")
    play_round(site, host, race, {})
    stored = "SELECT code,networks FROM game_race WHERE token=%s", [race.split("/")[2]]
    site.manage("prune", "--dry-run")
    assert f"/join/{site.sql(*stored)[0][0]}/" == address
    site.manage("prune")
    assert (site.sql(*stored), pupil.http.get(address).status_code) == ([("", "")], 404)


def test_a_room_left_for_a_day_loses_its_code_and_gets_another_when_it_goes_on(site, friend):
    host = friend()
    race = open_room(host, friend(), friend(), rounds=3)
    play_round(site, host, race, {})
    address = address_of(race)
    site.skip(days=1)
    assert host.http.get(address).status_code == 404
    site.manage("prune")
    assert room_at(race).race.code == ""
    begin_round(site, host, race)
    assert friend().http.get(address_of(race)).headers["location"] == race


def test_a_room_made_days_ahead_has_a_code_again_once_its_host_opens_it(site, friend):
    host, pupil = friend(), friend()
    race = open_room(host, pupil)
    for page in (race, f"{race}screen/"):
        site.skip(days=3)
        site.manage("prune")
        assert "data-code" not in pupil.http.get(page).text
        shown = host.http.get(page).text
        site.manage("prune")
        assert f'data-code="{room_at(race).race.code}"' in shown
        assert friend().http.get(address_of(race)).headers["location"] == race
    for days, status in ((13, 200), (2, 404)):
        site.skip(days=days)
        site.manage("prune")
        assert pupil.http.get(race).status_code == status


def test_a_code_in_use_is_not_given_out_again(friend, monkeypatch):
    drawn = iter(["333333", "333333", "444444"])
    monkeypatch.setattr(codes, "get_random_string", lambda *_: next(drawn))
    assert [address_of(open_room(friend())) for _ in range(2)] == ["/join/333333/", "/join/444444/"]


def test_a_prankster_is_stopped_even_with_the_right_code_and_spends_little_of_the_class(friend):
    race, prankster, most = open_room(friend()), friend(), allowances.codes_per_browser.most
    assert [prankster.http.get(WRONG).status_code for _ in range(most + 5)] == [404] * most + [429] * 5
    assert said(prankster.http.get(address_of(race))).startswith("That was too many wrong codes.")
    assert friend().http.get(address_of(race)).status_code == 302
    assert allowances.codes_per_address.take("127.0.0.1", allowances.codes_per_address.most - most)
    act(prankster, race, "join")


def test_right_codes_spend_nothing(friend):
    address, pupil = address_of(open_room(friend())), browser_at(ELSEWHERE)
    use_up(ELSEWHERE)
    assert {pupil.get(address).status_code for _ in range(allowances.codes_per_browser.most + 1)} == {302}


def test_a_guesser_who_drops_cookies_cannot_tell_a_right_code_from_a_wrong_one(friend):
    address = address_of(open_room(friend()))
    use_up(ELSEWHERE)
    assert [browser_at(ELSEWHERE).get(WRONG).status_code for _ in range(3)] == [404, 404, 429]
    right, wrong = (browser_at(ELSEWHERE).get(path) for path in (address, WRONG))
    assert (right.status_code, said(right)) == (429, said(wrong))
    assert browser_at("203.0.113.8").get(address).status_code == 302


def test_an_address_that_is_used_up_still_gets_into_a_room_made_or_joined_from_there(friend):
    race = open_room(friend())
    for address in ("127.0.0.1", ELSEWHERE):
        use_up(address)
        assert [browser_at(address).get(WRONG).status_code for _ in range(3)] == [404, 404, 429]
    assert browser_at("127.0.0.1").get(address_of(race)).status_code == 302
    assert browser_at(ELSEWHERE).post(race, {"action": "join"}).status_code == 302
    pupil = browser_at(ELSEWHERE)
    assert [pupil.get(path).status_code for path in (WRONG, address_of(race))] == [429, 302]


def test_the_manual_gives_the_true_limits_and_odds():
    manual = " ".join((ROOT / "docs/playing/rooms.md").read_text("utf-8").split())
    possible, hourly = len(codes.ALPHABET) ** codes.LENGTH, allowances.codes_per_address.most
    for figure in (
        codes.ALPHABET,
        f"{possible:,}",
        f"{hourly} an hour",
        f"{allowances.codes_per_browser.most} in",
    ):
        assert figure in manual
    assert re.findall(r"1 in ([\d,]+\d)", manual) == [f"{round(possible / hourly, -3):,.0f}"]
