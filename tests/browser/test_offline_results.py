import pytest

from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY
from tests.support.process import wait_until


@pytest.mark.wide
@pytest.mark.parametrize("elsewhere", ["move", "hint"])
def test_a_daily_finished_offline_stands_whatever_a_linked_device_does_later(
    site, friend, new_device, elsewhere
):
    site.next_day()
    laptop, phone = friend(), new_device()
    bot = laptop.sit(DAILY)
    *opening, last = bot.careless()
    laptop.play(opening[:-1])
    game = game_on(page_of(laptop, phone, DAILY))
    game.expect_save()
    phone.set_offline(True)
    game.play([opening[-1], last])
    other = Bot(seed=bot.run.seed)
    other.play(*opening[:-1])
    laptop.play(other.careful(1) if elsewhere == "move" else ["hint"])
    phone.set_offline(False)
    wait_until(lambda: laptop.post(BOARD).status_code == 302, "the result to arrive")
    assert laptop.board() == [f"1 Anonymous (you) {bot.state['score']}"]


@pytest.mark.wide
def test_an_undo_made_offline_takes_a_later_ending_off_the_ranking(site, friend, new_device):
    site.next_day()
    laptop, phone = friend(), new_device()
    bot = laptop.sit(DAILY)
    first, *rest = bot.careless()
    laptop.play([first])
    page = page_of(laptop, phone, DAILY)
    game = game_on(page)
    game.expect_save()
    phone.set_offline(True)
    with game.agreeing_to("Undo"):
        game.play(["undo"])
    game.expect_state(Bot(seed=bot.run.seed).state)
    # A minute passes on the phone, so that no delay can date the undo after the ending.
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 60_000; }")
    laptop.play(rest)
    assert laptop.post(BOARD).status_code == 302
    phone.set_offline(False)
    wait_until(lambda: laptop.board() == [], "the help to arrive")
    site.manage("verify")
