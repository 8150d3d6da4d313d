"""A whole room, on the embedded default and on two workers with PostgreSQL and Redis."""

import csv
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.conftest import EACH_BACKEND
from tests.support.clocked import clocked_server
from tests.support.friend import Friend
from tests.support.room_actions import open_room

BOTS = ["=1+1", "مكعب", "ブロック猫", "Corner", "Column", "Row", "Square"]


@pytest.fixture(params=EACH_BACKEND)
def site(request):
    with clocked_server(request, request.param) as server:
        yield server


def press(button):
    """The test is quicker than a hand, and a page takes two quick clicks at one place for a double tap."""
    button.hover()
    button.focus()
    button.dispatch_event("click")


@pytest.mark.wide
def test_three_rounds_with_a_removal_a_reload_and_a_restart_add_up(site, friend, new_device):
    teacher = friend()
    host = page_of(teacher, new_device(PHONE), "/together/")
    host.locator("summary", has_text="Play live").click()
    host.get_by_text("Options").click()
    host.get_by_role("switch", name="Host a room").check()
    press(host.get_by_role("button", name="Open the room"))
    with host.expect_popup() as opened:
        host.get_by_role("link", name="Open the room’s screen").click()
    screen, room = opened.value, host.url.removeprefix(site.url)
    screen.set_viewport_size({"width": 1280, "height": 720})
    code = screen.locator(".room-code").text_content()
    # A page load would end full screen.
    screen.evaluate("window.isFirstLoad = true")

    players, phones = {name: friend() for name in ("Tile Owl", "Gap Fox", *BOTS)}, {}
    for name, path in (("Tile Owl", f"/join/{code.lower()}/"), ("Gap Fox", room)):
        phones[name] = phone = page_of(players[name], new_device(PHONE), path)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("Your name").press("Enter")
        expect(phone.locator(".own-name")).to_have_text(f"You are in as {name}")

    # The host types on while others come and go.
    rude, passing = friend(), friend()
    passing.post(room, action="join", name="Passing")
    rude.post(room, action="join", name="Rude")
    press(host.get_by_role("button", name="Rude"))
    host.get_by_label("New name").fill("Pol")
    passing.post(room, action="leave")
    for name in BOTS:
        players[name].post(room, action="join", name=name)
    expect(host.locator(".roster bdi")).to_have_text(["Tile Owl", "Gap Fox", "Passing", "Rude", *BOTS])
    expect(host.locator(".roster [data-gone]")).to_have_text("Passing")
    host.keyboard.type("ite")
    press(host.get_by_role("button", name="Replace"))
    expect(screen.locator(".wall li")).to_have_text(["Tile Owl", "Gap Fox", "Polite", *BOTS])

    scores = defaultdict(lambda: ["", "", ""])

    def move_clock(**span):
        site.skip(**span)
        teacher.post(room)  # The feeds' timers do not follow a clock that jumps.

    def play_round(number, start):
        press(start)
        expect(screen.locator("[data-phase=countdown] h1")).to_have_text(f"Round {number} of 3")
        move_clock(seconds=5)
        games = {name: game_on(phone) for name, phone in phones.items()}
        bots = {name: player.sit(room) for name, player in players.items()}
        for name, game in games.items():
            expect(game.board).to_have_attribute("data-run", players[name].run)
        for count, (name, bot) in enumerate(bots.items(), start=1):
            games.get(name, players[name]).play(bot.careful(count))
        return games, bots

    def table():
        totals = {name: sum(filter(None, rounds)) for name, rounds in scores.items()}
        return sorted(totals.items(), key=lambda row: -row[1])

    def expect_on_screen(number, bots):
        for name, bot in bots.items():
            scores[name][number - 1] = bot.state["score"]
        expect(screen.locator(".leaders bdi")).to_have_text([name for name, _ in table()])
        expect(screen.locator(".leaders b")).to_have_text([str(total) for _, total in table()])

    press(host.get_by_text("Host’s controls"))
    press(host.get_by_role("button", name="Close the room"))
    games, bots = play_round(1, screen.get_by_role("button", name="Start the race"))
    expect(host.get_by_role("dialog")).to_have_count(0)
    rude.play(rude.sit(room).careful(12))
    expect(screen.locator(".leaders bdi").first).to_have_text("Polite")
    host.reload()
    press(host.get_by_role("button", name="Polite"))
    press(host.get_by_role("button", name="Remove"))
    press(host.locator("#remove-player").get_by_role("button", name="Remove"))
    games["Gap Fox"].reload()
    games["Gap Fox"].expect_state(bots["Gap Fox"].state)
    late = friend()
    late.post(room, action="join", name="Late")
    expect_on_screen(1, bots)
    expect(screen.locator(".room-code")).to_be_visible()
    move_clock(minutes=3)

    expect(screen.locator(".qr-code")).to_be_in_viewport(ratio=1)
    players["Late"] = late
    games, bots = play_round(2, host.get_by_role("button", name="Start round 2"))
    site.restart()
    games["Tile Owl"].play(bots["Tile Owl"].careful(2))
    expect_on_screen(2, bots)
    move_clock(minutes=3)

    _, bots = play_round(3, screen.get_by_role("button", name="Start the next round"))
    expect_on_screen(3, bots)
    press(screen.get_by_role("button", name="End the round"))
    press(screen.get_by_role("dialog").get_by_role("button", name="End the round"))
    expect(screen.get_by_role("dialog")).to_have_count(0)
    move_clock(seconds=3)

    expect(screen.locator(".podium bdi").first).to_have_text(table()[0][0])
    for page in (host, *phones.values()):
        expect(page.locator(".totals bdi")).to_have_text([name for name, _ in table()])
        expect(page.locator(".totals b")).to_have_text([str(total) for _, total in table()])
    press(host.get_by_text("Host’s controls"))
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the results").click()
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row[1:] for row in rows] == [
        [name.replace("=", "'="), *map(str, scores[name]), str(total)] for name, total in table()
    ]
    site.manage("verify")

    press(screen.get_by_role("button", name="Rematch"))
    phones["Tile Owl"].get_by_role("button", name="Join the rematch").click()
    expect(screen.locator(".wall li")).to_have_text(["Tile Owl"])
    press(screen.get_by_role("button", name="Lock the room"))
    expect(screen.get_by_role("heading")).to_contain_text("Locked")
    assert screen.evaluate("window.isFirstLoad") and screen.url == phones["Tile Owl"].url + "screen/"


def test_a_host_changes_options_on_two_devices_and_hands_the_room_on(server, new_device):
    with Friend(server) as teacher, Friend(server, "Tile Owl") as pupil, Friend(server) as other:
        room = open_room(teacher, teacher, pupil, other)
        host, heir = (page_of(player, new_device(PHONE), room) for player in (teacher, pupil))
        teacher.post(room, action="options", rounds=4)
        expect(host.get_by_text("4 rounds")).to_be_visible()
        press(host.get_by_text("Host’s controls"))
        press(host.get_by_role("button", name="Options"))
        options = host.get_by_role("dialog")
        for seats, refusals in (("2", ["More players than that have joined already."]), ("5", [])):
            options.get_by_label("Seats").fill(seats)
            press(options.get_by_role("button", name="Save"))
            expect(options.get_by_role("alert")).to_have_text(refusals)
        expect(host.locator(".facts")).to_have_text("4 rounds 3 minutes a round 5 seats")
        press(host.get_by_role("button", name="Lock the room"))
        expect(host.get_by_role("button", name="Unlock the room")).to_be_focused()

        press(host.get_by_role("button", name="Tile Owl"))
        press(host.get_by_role("button", name="Make host"))
        press(host.locator("#hand-on").get_by_role("button", name="Make host"))
        press(heir.get_by_text("Host’s controls"))
        press(heir.get_by_role("button", name="Close the room"))
        expect(host.locator(".host-controls")).to_have_count(0)
        press(heir.get_by_role("dialog").get_by_role("button", name="Close the room"))
        expect(host.get_by_text("The host closed this room")).to_be_visible()
