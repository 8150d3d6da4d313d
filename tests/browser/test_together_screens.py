"""The audits of test_every_screen.py, for screens that take several players to arrange."""

from contextlib import ExitStack

import pytest

from tests.browser.audits import THEMES, axe_faults, layout_faults
from tests.browser.game_page import PHONE
from tests.browser.together import page_of
from tests.support.bot import Bot
from tests.support.clocked import clocked_server
from tests.support.friend import BOARD, Friend, start_race

NAMES = ["W" * 24, "Captain Corner the Third", "ブロック猫" * 4, "مكعب صغير جدا في الزاوية", "🧩" * 24]
NAMES += ["Квадратик Угловой Второй", "Tile Owl of the Long Row", None]


@pytest.fixture(scope="module")
def site(request):
    with clocked_server(request, "sqlite") as server:
        yield server


@pytest.fixture
def crowd(site):
    with ExitStack() as stack:
        yield [stack.enter_context(Friend(site, name)) for name in NAMES]


@pytest.fixture
def audit(new_device):
    """`audit(player, path, ready)` checks a page once the selector `ready` is on show."""
    device, faults, turns = new_device(PHONE, reduced_motion="reduce"), [], iter(THEMES * 9)

    def check(player, path, ready):
        page = page_of(player, device, path)
        page.locator(ready).first.wait_for()
        # These screens share their colours, so the themes take turns.
        faults.extend(f"{ready}, {fault}" for fault in axe_faults(page, [next(turns)]) + layout_faults(page))
        page.close()
        return faults

    return check


def test_a_race_of_eight_long_names_passes_the_audits_at_every_stage(site, crowd, audit):
    first, second = crowd[:2]
    audit(first, first.open_lobby(*crowd[1:]), ".invitation")
    race = start_race(site, *crowd)
    site.sql("UPDATE game_race SET ends=ends+3600000")
    for count, racer in enumerate(crowd):
        bot = racer.sit(race)
        racer.play(bot.careless() if racer is second else bot.careful(4 + count))
    audit(first, race, ".rivals .small-board:visible")
    audit(second, f"/runs/{second.run}/", ".ending-headline:has-text('of 8 so far')")
    site.skip(hours=2)
    assert audit(first, race, "#race-rematch") == []


def test_the_daily_passes_the_audits(site, crowd, audit):
    first = crowd[0]
    for players in (crowd[:1], crowd[:5]):
        site.next_day()
        for player in players:
            player.finish_daily()
            player.post(BOARD)
    first.post(BOARD, action="withdraw")
    audit(first, "/daily/classic/", ".ending .calendar")
    audit(first, BOARD, ".days")
    audit(crowd[-2], "/daily/classic/", ".next-medal")
    audit(first, "/together/", ".badges")
    assert audit(crowd[-1], first.share("watch"), ".empty") == []


def test_sharing_and_watching_pass_the_audits(crowd, audit):
    owner, other, bot = crowd[0], crowd[1], Bot()
    owner.open()
    owner.play(bot.careful(20))
    watch, challenge = owner.share("watch"), owner.share("challenge")
    audit(other, watch, ".replay[data-live] [data-filled]")
    audit(other, challenge, "[data-extra=target]")
    other.play(other.sit(challenge).careless())
    audit(other, challenge, ".ending-secondary button")
    owner.play(bot.careless())
    audit(other, watch, ".timeline")
    audit(owner, f"/runs/{owner.run}/share/", "[data-watchers]")
    other.follow(watch)
    assert audit(owner, "/", ".status .watchers") == []
