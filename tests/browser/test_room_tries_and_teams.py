"""A round with teams, a pause and a second try, as a phone, the host and the screen see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.test_room import press
from tests.browser.together import game_on, page_of
from tests.conftest import EACH_BACKEND
from tests.support.clocked import clocked_server
from tests.support.room_actions import act, begin_round, open_room, results


@pytest.fixture(params=EACH_BACKEND)
def site(request):
    with clocked_server(request, request.param) as server:
        yield server


@pytest.mark.wide
def test_a_pause_outlasts_a_reload_and_a_restart_and_a_racer_then_starts_again(site, friend, new_device):
    teacher, pupil, rival = friend(), friend("Tile Owl"), friend("Gap Fox")
    room = open_room(teacher, pupil, rival, title="Friday")
    host = page_of(teacher, new_device(PHONE), room)
    press(host.locator("#teams-3"))
    press(host.get_by_role("button", name="Tile Owl"))
    press(host.get_by_role("dialog").get_by_role("button", name="Squares"))
    expect(host.locator(".roster li", has_text="Tile Owl").get_by_role("img", name="Squares")).to_be_visible()

    begin_round(site, teacher, room)
    rival.sit(room)
    phone = page_of(pupil, new_device(PHONE), room)
    screen = page_of(teacher, new_device(), f"{room}screen/")
    game, bot = game_on(phone), pupil.sit(room)
    game.play(bot.careful(1))
    press(screen.get_by_role("button", name="Pause"))
    cover, clock = phone.locator(".race-pause"), phone.locator("[data-extra=time] dd")
    expect(cover).to_be_visible()
    expect(screen.locator(".small-board")).to_have_count(0)
    left = clock.text_content()
    site.restart()
    site.skip(minutes=5)
    phone.reload()
    expect(cover).to_be_visible()
    for _ in range(2):
        phone.keyboard.press("Escape")
    expect(cover).to_be_visible()
    expect(game.board).to_be_hidden()
    expect(clock).to_have_text(left)
    expect(screen.locator(".race-clock")).to_have_text(left)
    press(host.get_by_role("button", name="Resume"))
    expect(cover).to_be_hidden(timeout=15_000)
    game.play(bot.careful(1))
    expect(phone.locator(".rivals .you b")).to_have_text(str(bot.state["score"]))

    pupil.open(pupil.run)
    played, first = len(bot.commands), pupil.run
    bot.careless()
    pupil.play(bot.commands[played:])
    press(phone.get_by_role("button", name="Start again"))
    expect(phone.locator(".rivals .you small")).to_have_text(f"Best try: {bot.state['score']}")
    expect(game.board).not_to_have_attribute("data-run", first)
    game_on(phone).play(pupil.sit(room).careful(1))
    expect(screen.locator(".leaders li").first).to_contain_text("try 2")
    site.skip(minutes=3)
    assert results(teacher, room)[0][1:5] == ["Tile Owl", bot.state["score"], bot.state["score"], "Squares"]
    site.manage("verify")


@pytest.mark.wide
def test_a_phone_that_played_through_a_pause_shows_its_own_time(site, friend, new_device):
    teacher, pupil = friend(), friend("Tile Owl")
    room = open_room(teacher, pupil, friend())
    begin_round(site, teacher, room)
    pupil.sit(room)
    pupil.send({"type": "heartbeat", "run": pupil.run, "ms": 179_000})
    phone = page_of(pupil, new_device(PHONE), room)
    # With no pause, as after the server's clock was set back, the round's clock alone counts.
    expect(phone.locator("[data-extra=time] dd")).to_contain_text("2:")
    expect(phone.locator(".not-counting")).to_have_count(0)
    act(teacher, room, "pause")
    site.skip(minutes=1)
    act(teacher, room, "go-on")
    site.skip(seconds=3)
    phone.reload()
    expect(phone.locator(".not-counting")).to_have_text("You played on during the pause, so your time is up.")
    expect(phone.locator("[data-extra=time] dd")).to_have_text("0:00")
