"""An address opens its own run, or says why not."""

import uuid
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.faults import SEED_7, install, notice, place_anywhere, play_saved, player_of
from tests.support.bot import Bot
from tests.support.clocked import clocked_server
from tests.support.friend import Friend, start_race


@pytest.fixture
def proxy(installable):
    return installable[1]


@pytest.fixture
def installed(installable):
    game, proxy = installable
    play_saved(game.visit(proxy.url + SEED_7), Bot().careful(1))
    install(game)
    return game


@pytest.mark.wide
@pytest.mark.parametrize("path", ["/runs/{}/", "/play/grand/"])
def test_a_slow_server_is_waited_for_when_the_run_is_another_devices(installed, proxy, path):
    with player_of(installed, proxy.server) as other:
        run = store(other, bot := played(3, edition="grand"))
    proxy.delay = 2.25
    installed.page.goto(proxy.url + path.format(run), wait_until="commit")
    expect(installed.page.get_by_role("heading", name="Fetching your game…")).to_be_visible()
    proxy.delay = 0
    expect(installed.board).to_be_visible()
    assert installed.run == run
    installed.expect_state(bot.state)
    expect(installed.page.get_by_role("main")).to_have_count(1)


def test_with_no_server_an_address_opens_a_held_run_and_otherwise_says_why_not(installed, proxy):
    page, held = installed.page, installed.run
    proxy.go_down()
    assert installed.visit(f"{proxy.url}/runs/{held}/").run == held
    for path in (f"/runs/{uuid.uuid4()}/", "/play/nonesuch/"):
        page.goto(proxy.url + path)
        expect(page.get_by_role("main")).to_contain_text("not on this device")
        expect(page.get_by_role("link", name="Back to the game")).to_be_visible()
        expect(installed.board).to_have_count(0)
    installed.visit(f"{proxy.url}/play/grand/").expect_save("local")
    expect(notice(installed)).to_contain_text("this is a new game")


@pytest.mark.wide
def test_with_no_server_a_daily_a_challenge_and_a_race_open_at_their_own_addresses(
    request, start_proxy, open_game
):
    with clocked_server(request, "sqlite") as site, Friend(site) as player, Friend(site) as rival:
        proxy, today = start_proxy(site), site.next_day()
        store(rival, played(2, seed=41))
        game = open_game(server=proxy, player=player, service_workers="allow")
        install(game)
        page, runs = game.page, {}
        challenge, race = rival.share("challenge"), start_race(site, player, rival)
        for path in ("/daily/classic/", challenge, race):
            game.visit(proxy.url + path)
            place_anywhere(game)
            game.expect_save()
            runs[path] = game.run, game.state
        runs[f"/daily/classic/?day={today}"] = runs["/daily/classic/"]
        proxy.go_down()
        for path, run in runs.items():
            assert (game.visit(proxy.url + path).run, game.state) == run
            expect(page.locator("[data-extra]")).to_have_count({challenge: 2, race: 1}.get(path, 0))
        for path in ("/daily/grand/", "/daily/classic/?day=2001-01-01", "/challenge/other/", "/race/other/"):
            page.goto(proxy.url + path)
            expect(page.get_by_role("main")).to_contain_text("not on this device")
        page.clock.set_fixed_time(datetime.now() + timedelta(days=1))
        page.goto(f"{proxy.url}/daily/classic/")
        expect(page.get_by_role("main")).to_contain_text("not on this device")


def test_someone_elses_run_and_its_review_are_not_found(open_game, connect, sqlite_server):
    game, run = open_game(), store(connect(sqlite_server), played(to_the_end=True))
    assert game.page.goto(f"{sqlite_server.url}/runs/{run}/").status == 404
    expect(game.page.get_by_role("heading", name="No such game")).to_be_visible()
    expect(game.board).to_have_count(0)
    game.page.goto(f"{sqlite_server.url}/runs/{run}/review/")
    expect(game.page.get_by_role("heading", name="No such game")).to_be_visible()
    assert game.page.locator("#boot").text_content() == "null"
