"""The audits of test_every_screen.py, for screens that take several players to arrange."""

from contextlib import ExitStack

import pytest

from tests.browser.audits import THEMES, axe_faults, layout_faults, resize
from tests.browser.game_page import PHONE
from tests.browser.together import page_of
from tests.support.bot import Bot
from tests.support.friend import BOARD, Friend, start_race
from tests.support.room_actions import begin_round, open_room

NAMES = ["W" * 24, "Captain Corner the Third", "ブロック猫" * 4, "مكعب صغير جدا في الزاوية", "🧩" * 24]
NAMES += ["Квадратик Угловой Второй", "Tile Owl of the Long Row", None]


@pytest.fixture
def crowd(site):
    with ExitStack() as stack:
        yield [stack.enter_context(Friend(site, name)) for name in NAMES]


def projector_faults(page):
    """What a room's screen would need scrolling for."""
    faults = []
    for size in ((1280, 720), (1024, 768), (1920, 1080)):
        resize(page, size)
        outside = page.locator(".screen :is(li, svg, b, button):visible").evaluate_all(
            """(all) => all.filter((each) => each.getBoundingClientRect().bottom > innerHeight
                 || each.getBoundingClientRect().top < 0).map((each) => each.outerHTML.slice(0, 60))"""
        )
        faults += [f"{size}: {element} is out of view" for element in outside]
    return faults


@pytest.fixture
def audit(new_device):
    """`audit(player, path, ready)` checks a page once the selector `ready` is on show.

    It first presses the selector `press`, if there is one.
    """
    device, faults, turns = new_device(PHONE), [], iter(THEMES * 9)

    def check(player, path, ready, press=None):
        page = page_of(player, device, path)
        if press:
            page.locator(press).first.click()
        page.locator(ready).first.wait_for()
        if path.endswith("/screen/"):
            faults.extend(f"{ready}, {fault}" for fault in projector_faults(page))
        # These screens share their colours, so the themes take turns.
        faults.extend(f"{ready}, {fault}" for fault in axe_faults(page, [next(turns)]) + layout_faults(page))
        page.close()
        return faults

    return check


@pytest.mark.wide
def test_a_race_of_eight_long_names_passes_the_audits_at_every_stage(site, crowd, audit):
    first, second = crowd[:2]
    audit(first, first.open_lobby(*crowd[1:]), ".race-invitation")
    race = start_race(site, *crowd)
    site.sql("UPDATE game_race SET ends=ends+3600000")
    for count, racer in enumerate(crowd):
        bot = racer.sit(race)
        racer.play(bot.careless() if racer is second else bot.careful(4 + count))
    audit(first, race, ".rivals .small-board:visible")
    audit(second, f"/runs/{second.run}/", ".ending-headline:has-text('of 8 so far')")
    site.skip(hours=2)
    assert audit(first, race, "#race-rematch") == []


@pytest.mark.wide
def test_a_full_room_passes_the_audits_at_every_stage(site, crowd, audit):
    host, pupil, *others = crowd
    audit(host, "/races/new/", ".new-room")
    audit(pupil, "/join/", "#code")
    room = open_room(host, pupil, *others, seats=100, rounds=2, title="W" * 40)
    host.post(room, action="teams", teams=6)
    screen = f"{room}screen/"
    audit(pupil, room, ".own-name")
    audit(host, room, "#chosen-player", press=".roster button")
    audit(host, f"{room}?controls", "#room-options", press="[data-asks=room-options]")
    for _ in range(93):
        with Friend(site) as player:
            assert player.post(room, action="join", name=NAMES[1]).status_code == 302
    audit(host, screen, ".wall li:nth-child(100)")
    begin_round(site, host, room)
    site.sql("UPDATE game_race SET ends=ends+3600000")
    for racer in (pupil, *others):
        bot = racer.sit(room)
        racer.play(bot.careless() if racer is pupil else bot.careful(4))
    audit(host, screen, ".leading-boards")
    audit(host, room, ".totals")
    host.post(room, action="pause")
    audit(host, screen, ".paused")
    audit(others[0], room, ".race-pause")
    site.skip(hours=2)
    audit(host, screen, "[data-phase=between] .leaders")
    host.post(room, action="start")
    site.skip(hours=1)
    audit(host, screen, ".podium [data-tied]")
    assert audit(pupil, room, ".totals li:nth-child(100)") == []


@pytest.mark.wide
def test_the_daily_passes_the_audits(site, crowd, audit):
    first = crowd[0]
    for players in (crowd[:1], crowd[:5]):
        site.next_day()
        for player in players:
            player.finish_daily()
            player.post(BOARD)
    first.post(BOARD, action="withdraw")
    audit(first, "/daily/classic/", ".ending-sheet .calendar", press=".ending-more")
    audit(first, BOARD, ".ranking")
    audit(first, BOARD, ".days", press="[value=calendar]")
    audit(crowd[-1], "/daily/", ".link-rows", press="[value=others]")
    audit(crowd[-2], "/daily/classic/", ".next-medal")
    assert audit(crowd[-1], first.share("watch"), ".empty") == []


@pytest.mark.wide
def test_sharing_and_watching_pass_the_audits(crowd, audit):
    owner, other, bot = crowd[0], crowd[1], Bot()
    owner.open()
    owner.play(bot.careful(20))
    watch, challenge = owner.share("watch"), owner.share("challenge")
    audit(other, watch, ".replay[data-live] [data-filled]")
    audit(other, challenge, "[data-rival-score]")
    other.play(other.sit(challenge).careless())
    audit(other, challenge, ".ending-primary button")
    owner.play(bot.careless())
    audit(other, watch, ".timeline")
    audit(owner, f"/runs/{owner.run}/share/", "[data-watchers]")
    audit(owner, "/together/", ".live-form", press=".ways summary")
    audit(owner, "/races/new/", ".live-form .rows")
    other.follow(watch)
    assert audit(owner, "/", ".status .watchers") == []
