"""Several browsers at once, on the embedded default and on two workers with PostgreSQL and Redis."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures
from tests.browser.game_page import PHONE, visible_part
from tests.browser.together import game_on, page_of, site_for, watched_board
from tests.conftest import EACH_BACKEND
from tests.support.bot import Bot
from tests.support.friend import BOARD
from tests.support.process import wait_until
from tests.support.workers import only_worker, workers_of
from tests.together.helpers import playing

once = pytest.mark.parametrize("site", ["sqlite"], indirect=True)


@pytest.fixture(scope="module", params=EACH_BACKEND)
def site(request):
    with site_for(request, request.param) as server:
        yield server


@pytest.fixture
def device(new_device):
    return lambda: new_device(PHONE)


def on_worker(site, number):
    """Sockets opened meanwhile reach this worker, so that news has to cross to the other."""
    return only_worker(site, workers_of(site)[number])


def test_a_whole_race_with_a_reload_in_the_middle(site, friend, device):
    host, guest, latecomer = friend("Tile Owl"), friend(), friend()
    first = page_of(host, device(), "/together/")
    first.locator("summary", has_text="Play live").click()
    first.get_by_role("button", name="Start a race").click()
    race = first.get_by_label("Link to this race").input_value().removeprefix(site.url)
    second = page_of(guest, device(), race)
    second.get_by_label("Your name").fill("<b>Gap Fox")
    second.get_by_role("button", name="Join the race").click()
    expect(first.get_by_role("listitem").last).to_have_text("<b>Gap Fox")
    first.get_by_role("button", name="Start the race").click()
    games = [game_on(first), game_on(second)]
    ahead, behind = host.sit(race), guest.sit(race)
    games[0].play(ahead.careful(2))
    games[1].play(behind.careful(1))
    games[0].reload()
    games[0].expect_state(ahead.state)
    games[0].play(ahead.careful(2))
    scores = [str(bot.state["score"]) for bot in (ahead, behind)]
    third = page_of(latecomer, device(), race)
    for shown in (first.locator(".rivals b"), second.locator(".rivals b"), third.locator(".racers b")):
        expect(shown).to_have_text(scores)
    assert re.fullmatch(r"[0-3]:\d\d", figures(games[0])["Time left"])

    site.skip(minutes=3)
    games[1].play(behind.careful(1))
    for page in (first, second, third):
        expect(page.get_by_text("Tile Owl wins.")).to_be_visible()
        expect(page.locator(".racers b")).to_have_text(scores)
    first.get_by_role("button", name="Rematch").click()
    second.get_by_role("button", name="Join the rematch").click()
    expect(first.get_by_text("2 players are ready")).to_be_visible()


def test_a_late_watcher_converges_gets_the_replay_and_is_cut_off_when_the_link_is_revoked(
    site, friend, device
):
    owner, stranger = friend(), friend()
    bot = playing(owner, 4)
    game = game_on(page_of(owner, device(), "/"))
    game.open_menu().get_by_role("link", name="Share this game").click()
    game.button("Make a watch link").click()
    link = game.page.get_by_label("Link for watchers").input_value().removeprefix(site.url)
    game.press("Escape")
    game.play(bot.careful(2), by="key")
    watcher = page_of(stranger, device(), link)
    expect(game.page.locator(".status .watchers")).to_have_text("1 watching")
    expect(game.page.get_by_role("dialog")).to_have_count(0)
    game.play(bot.careful(2) + bot.play("undo"), by="key")
    wait_until(lambda: watched_board(watcher) == visible_part(bot.state)["board"], "the same board")
    expect(watcher.locator(".replay-place")).to_have_text("7 moves")
    expect(watcher.get_by_role("button", name="Previous move")).to_be_hidden()

    game.expect_save()
    owner.open(owner.run)
    owner.play(bot.careless())
    watcher.get_by_role("button", name="Previous move").click()
    placed = bot.state["placements"]
    expect(watcher.locator(".replay-place")).to_have_text(f"{placed - 1} of {placed} moves")

    game.open_menu().get_by_role("link", name="Share this game").click()
    game.button("Stop sharing").click()
    expect(watcher.get_by_role("heading", name="No longer shared")).to_be_visible()
    expect(watcher.get_by_role("grid")).to_have_count(0)


@pytest.mark.wide
@pytest.mark.parametrize("site", ["postgres"], indirect=True)
def test_moves_and_a_revocation_on_one_worker_reach_a_watcher_on_the_other(site, friend, device):
    with on_worker(site, 0):
        owner = friend()
        bot = playing(owner, 4)
        link, count = owner.share("watch"), owner.follow(f"/watchers/{owner.run}/")
        owner.transport = "websocket"
        owner.open(owner.run)
    with on_worker(site, 1):
        watcher = page_of(friend(), device(), link)
        watchers = "SELECT 1 FROM game_watcher JOIN game_share AS share ON share.id=share_id WHERE token=%s"
        wait_until(lambda: site.sql(watchers, [link.split("/")[2]]), "the watcher's socket")
    count.until_it_says("watchers", "1 watching")
    owner.play(bot.careful(3))
    expect(watcher.locator(".replay-score")).to_have_text(str(bot.state["score"]))
    owner.revoke("watch")
    expect(watcher.get_by_role("heading", name="No longer shared")).to_be_visible()


@pytest.mark.wide
def test_a_daily_begun_before_the_midnight_of_a_clock_change_ends_on_its_own_live_board(site, friend, device):
    site.set_time(site.now.replace(year=2041, month=3, day=31, hour=23, minute=50))
    player = friend()
    game = game_on(page_of(player, device(), "/daily/classic/"))
    onlooker = page_of(friend(), device(), BOARD)
    bot = player.sit("/daily/classic/")
    *opening, last = bot.careless()
    player.play(opening)
    expect(game.page).to_have_url(re.compile("day=2041-03-31"))
    site.skip(minutes=11)
    game.reload()
    game.play([last])
    game.expect_save()
    game.page.get_by_label("Your name").fill("مكعب")
    game.button("Post score").click()
    expect(onlooker.get_by_role("listitem")).to_have_text(re.compile(rf"1\s+مكعب\s+{bot.state['score']}"))
    onlooker.reload()
    expect(onlooker.get_by_text("No scores yet")).to_be_visible()
    onlooker.get_by_role("radio", name="Calendar").check()
    expect(onlooker.get_by_role("row", name="31 Mar")).to_contain_text(str(bot.state["score"]))


@pytest.mark.wide
@once
def test_a_challenge_copied_on_plain_http_opens_as_a_match(site, friend, device):
    sender = device().new_page()
    sender.goto(f"http://blockfit.test:{site.port}/play/classic/?seed=7")
    game, bot = game_on(sender), Bot()
    game.play(bot.careful(1))
    game.expect_save()
    target = bot.state["score"]
    assert sender.evaluate("navigator.clipboard") is None
    game.open_menu().get_by_role("link", name="Share this game").click()
    game.button("Make a challenge link").click()
    game.button("Copy").click()
    expect(game.button("Copied")).to_be_visible()
    sender.get_by_label("Your name").press("ControlOrMeta+v")
    link = sender.get_by_label("Your name").input_value()
    assert link == sender.get_by_label("Challenge link").input_value()

    visitor = friend()
    own = Bot(seed=8)
    visitor.open(seed=8)
    visitor.play(own.careful(3))
    taken = game_on(page_of(visitor, device(), link[link.index("/challenge/") :]))
    expect(taken.page.locator(".rival-score")).to_have_text("0")
    taken.play(Bot().careful(2))
    expect(taken.page.locator(".rival-score")).to_have_text(str(target))
    expect(taken.page.locator(".message")).to_have_text("Your rival stopped here. Finish the match to win.")
    taken.visit(f"{site.url}/runs/{visitor.run}/").expect_state(own.state)


@once
def test_a_watcher_whose_network_blocks_websockets_still_follows(site, friend, device, start_proxy):
    owner = friend()
    bot = playing(owner, 4)
    watcher = device().new_page()
    watcher.goto(start_proxy(site, websockets="refuse").url + owner.share("watch"))
    owner.play(bot.careful(3))
    expect(watcher.locator(".replay-score")).to_have_text(str(bot.state["score"]))
    assert "1 watching" in owner.poll(f"/watchers/{owner.run}/")["parts"]["watchers"]
    owner.revoke("watch")
    expect(watcher.get_by_role("heading", name="No longer shared")).to_be_visible()
