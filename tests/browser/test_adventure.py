"""The adventure's map in a browser, with and without a network."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import come_online, install, player_of
from tests.browser.stages import a_try, first_of_world, store_stage
from tests.support.process import wait_until
from tests.support.stages import quick_seeds, stage_ids, stage_setup, stars_of, winning_move


def test_after_one_visit_a_stage_opens_resumes_and_is_won_offline_and_the_map_follows(installable):
    game, proxy = installable
    page = game.page
    *_earlier, stage, following = stage_ids()
    link, setup = page.locator(f'a[data-stage="{stage}"]'), stage_setup(stage)
    seed = next(quick_seeds(setup))
    page.goto(f"{proxy.url}/adventure/")
    install(game)
    # The kept page gets a drawing that one move wins.
    page.evaluate(
        """async ([id, setup]) => {
            const cache = await caches.open((await caches.keys())[0]);
            const kept = await cache.match("/offline/stage/", { ignoreVary: true });
            const pattern = /(<script id="boot"[^>]*>)([^<]*)/;
            const text = (await kept.text()).replace(pattern, (_, tag, data) => {
                const boot = JSON.parse(data);
                Object.assign(boot.stages[id], { edition: "burst", setup });
                return tag + JSON.stringify(boot);
            });
            const headers = { "Content-Type": "text/html" };
            await cache.put("/offline/stage/", new Response(text, { headers }));
        }""",
        [stage, setup],
    )
    page.add_init_script(
        f"""const random = crypto.getRandomValues.bind(crypto);
        crypto.getRandomValues = (list) => (list.length === 1 ? list.fill({seed}) : random(list));"""
    )
    proxy.go_down()
    page.reload()
    link.click()
    page.locator("[data-board][data-run]").wait_for()
    first = game.run
    game.reload()
    assert game.run == first
    game.play([winning_move(setup, seed)])
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "solved")
    page.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('stage-stars'))")

    page.goto(f"{proxy.url}/adventure/")
    expect(link).to_have_attribute("data-stars", "3")
    expect(page.locator("a[data-stage][aria-current]")).to_have_attribute("data-stage", following)
    expect(page.locator("a[data-stage][aria-current]")).to_be_in_viewport()
    expect(page.locator(".world-frame g:not([data-empty])")).to_have_count(1)
    page.goto(f"{proxy.url}/puzzles/")
    expect(page.get_by_role("link", name="Go on")).to_have_attribute("href", f"/adventure/{following}/")
    assert game.visit(f"{proxy.url}/adventure/{stage}/").run != first

    proxy.mend()
    come_online(game)
    with player_of(game, proxy.server) as player:
        wait_until(lambda: stars_of(player) == {stage: 3}, "the server's stars")


@pytest.mark.wide
def test_a_reload_keeps_an_ending_and_the_map_then_gives_another_deal(open_game, connect, sqlite_server):
    player, stage = connect(sqlite_server), first_of_world(1)
    seed, moves = a_try(stage, "solved")
    store_stage(player, stage, seed, moves[:-1])
    game = open_game(f"/adventure/{stage.id}/", player=player)
    page = game.page
    assert game.run == player.run
    game.play(moves[-1:])
    game.expect_save()
    game.reload()
    assert game.run == player.run
    page.goto(f"{sqlite_server.url}/adventure/")
    link = page.locator(f'a[data-stage="{stage.id}"]')
    expect(link).to_have_attribute("data-stars", str(stars_of(player)[stage.id]))
    link.click()
    page.locator("[data-board][data-run]").wait_for()
    again = game.run
    game.reload()
    assert game.run == again != player.run
